import { formatMs, formatRatio } from '../../src/app/benchmark/format.ts';
import { otherLibrary } from './config.ts';

// A section is an async generator that yields a table's headings, and then its rows.

/** The headings of `formatComparison`. */
export const COMPARISON_HEADINGS = otherLibrary ? ['other checkout', 'other ÷ this'] : [];

/** The cells that set this checkout's `value` beside the other checkout's. */
export function formatComparison(value, otherValue, formatValue = formatMs) {
  if (otherValue === undefined) return COMPARISON_HEADINGS.map(() => '');
  return [formatValue(otherValue), formatRatio(otherValue / value)];
}

/** Returns `labels` followed by the cells from `measureCells`, or by its error, so that one failure ends no section. */
export async function measureRow(labels, measureCells) {
  try {
    return [...labels, ...(await measureCells())];
  } catch (error) {
    return [...labels, `FAILED: ${error.message}`];
  }
}

/** Sorts rows by descending cost, given the index of a cell that starts with a number. Failed rows come first. */
export function rankRows(rows, costIndex) {
  const getCost = (row) => Number.parseFloat(row[costIndex]?.replaceAll(',', '')) || Number.MAX_VALUE;
  return rows.toSorted((first, second) => getCost(second) - getCost(first));
}
