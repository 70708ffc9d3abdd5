import { type SampleGrid, traceRing } from '../../contours/marching-squares.ts';
import type { Ring } from '../../contours/ring.ts';
import { linearizeField } from '../linearize-field.ts';
import { LEAF_SIZE, type SparseFieldGrid } from './sparse-field-grid.ts';

/** The rings around the regions of one sign, in grid coordinates. */
export interface Isolines {
  readonly rings: Ring[];
  /** For each ring, the row-major index of every inside sample next to it whose left neighbour is outside. */
  readonly runStarts: readonly (readonly number[])[];
}

/** A central difference. At a ridge, where that would cancel, and next to a missing sample, it is one-sided. */
function estimateDerivative(backward: number, forward: number): number {
  return backward * forward > 0 ? (backward + forward) / 2 : Math.max(Math.abs(backward), Math.abs(forward));
}

/** The distance in pixels to the edge, positive inside, by the same first-order estimate that the looks use. */
function estimateEdgeDistance(field: SparseFieldGrid, sign: number, column: number, row: number): number {
  const value = linearizeField(sign * field.getValue(column, row));
  const getDifference = (dx: number, dy: number): number =>
    field.hasSample(column + dx, row + dy) ? linearizeField(sign * field.getValue(column + dx, row + dy)) - value : 0;
  if (!field.hasSample(column, row)) return value * Infinity;
  const gradientX = estimateDerivative(-getDifference(-1, 0), getDifference(1, 0)) / field.layout.stepX;
  const gradientY = estimateDerivative(-getDifference(0, -1), getDifference(0, 1)) / field.layout.stepY;
  return value / Math.sqrt(gradientX * gradientX + gradientY * gradientY + 1e-30);
}

/** Traces where `sign` × field is 1, or the curve `inset` pixels inside that. */
export function traceIsolines(field: SparseFieldGrid, sign: number, inset = 0): Isolines {
  const { columnCount, rowCount } = field.layout;
  const getValue = (column: number, row: number): number =>
    inset > 0
      ? estimateEdgeDistance(field, sign, column, row) - inset
      : linearizeField(sign * field.getValue(column, row));
  const isInside = (column: number, row: number): boolean =>
    sign * field.getValue(column, row) >= 1 && (inset === 0 || getValue(column, row) >= 0);
  const grid: SampleGrid = {
    width: columnCount,
    height: rowCount,
    level: 0,
    getValue,
    getCellCenterValue: (column, row) =>
      getValue(column, row) + getValue(column + 1, row) + getValue(column, row + 1) + getValue(column + 1, row + 1),
  };

  const visitedBits = new Uint8Array(Math.ceil((columnCount * rowCount) / 8));
  const rings: Ring[] = [];
  const runStarts: number[][] = [];
  const traceFrom = (startColumn: number, startRow: number): void => {
    const startIndex = startRow * columnCount + startColumn;
    if (visitedBits[startIndex >> 3] & (1 << (startIndex & 7))) return;
    const starts: number[] = [];
    const ring = traceRing(grid, startColumn, startRow, (column, row) => {
      const index = row * columnCount + column;
      visitedBits[index >> 3] |= 1 << (index & 7);
      starts.push(index);
    });
    if (!ring) return;
    rings.push(ring);
    runStarts.push(starts);
  };
  const scanRow = (firstColumn: number, endColumn: number, row: number): void => {
    let wasInside = firstColumn > 0 && isInside(firstColumn - 1, row);
    for (let column = firstColumn; column < endColumn; column++) {
      const isNowInside = isInside(column, row);
      if (isNowInside && !wasInside) traceFrom(column, row);
      wasInside = isNowInside;
    }
  };

  // A region that covers the left side of the grid need not have a sampled leaf there.
  for (let row = 0; row < rowCount; row++) scanRow(0, 1, row);
  const { sampledLeaves } = field;
  for (let i = 0; i < sampledLeaves.length; i += 2) {
    const endColumn = Math.min(sampledLeaves[i] + LEAF_SIZE, columnCount);
    const endRow = Math.min(sampledLeaves[i + 1] + LEAF_SIZE, rowCount);
    for (let row = sampledLeaves[i + 1]; row < endRow; row++) scanRow(sampledLeaves[i], endColumn, row);
  }
  return { rings, runStarts };
}
