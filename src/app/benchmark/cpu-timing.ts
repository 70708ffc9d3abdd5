import type { RowSubset } from '../../effects/common/cpu-effect.ts';
import { clamp } from '../../util/scalar.ts';
import type { SamplingConfig } from './plan.ts';
import { createFrameClock, type FrameTiming, measureElapsedMs, measureFrameTime } from './timing.ts';

/** Renders `rows` of the frame at `time`. A returned promise is awaited. */
export type RowRenderer = (time: number, rows: RowSubset) => unknown;

export interface CpuTiming extends FrameTiming {
  /** Whether the time is scaled from a subset of the rows. */
  readonly isEstimate: boolean;
}

export const ALL_ROWS: RowSubset = { first: 0, step: 1 };

/** The row count of the smallest subset, per thread. */
export const MIN_ROW_COUNT = 4;

const MIN_ROW_COUNT_GROWTH = 6;
const MAX_ROW_COUNT_GROWTH = 12;

/** About `rowCount` rows, each in the middle of an equal band of the frame. */
export function selectSpreadRows(height: number, rowCount: number): RowSubset {
  const step = Math.max(1, Math.round(height / rowCount));
  return { first: step >> 1, step };
}

export function countRows(height: number, { first, step }: RowSubset): number {
  return Math.ceil((height - first) / step);
}

/**
 * Times whole frames if one takes at most `maxFrameMs`, and otherwise estimates the time from evenly spread rows.
 *
 * The model is `frameMs = fixedMs + rowMs × rowCount`. The fixed part (a simulation step, the input of a filter) must
 * not be scaled, so `rowMs` is the slope between two subsets of one frame.
 */
export async function measureCpuFrameTime(
  renderRows: RowRenderer,
  height: number,
  { durationMs, maxFrameMs }: SamplingConfig,
  { minRowCount = MIN_ROW_COUNT, isWarm = false }: { readonly minRowCount?: number; readonly isWarm?: boolean } = {},
): Promise<CpuTiming> {
  const getNextTime = createFrameClock();
  const firstTime = getNextTime();
  const measureRowsMs = async (rows: RowSubset): Promise<number> => {
    const measureOnce = (): Promise<number> => measureElapsedMs(() => renderRows(firstTime, rows));
    const elapsedMs = await measureOnce();
    // A short run may have preceded JIT compilation.
    return elapsedMs < durationMs ? Math.min(elapsedMs, await measureOnce()) : elapsedMs;
  };

  const fewRows = selectSpreadRows(height, minRowCount);
  const fewRowCount = countRows(height, fewRows);
  // The first frame also replays simulations, unless the caller has rendered it.
  if (!isWarm) await renderRows(firstTime, fewRows);
  const fewRowsMs = await measureRowsMs(fewRows);

  // Add rows until their time stands out from the fixed part and from the clock's resolution.
  const minAddedMs = Math.max(durationMs / 3, fewRowsMs / 2);
  let rowCount = fewRowCount;
  let addedMs = fewRowsMs;
  do {
    const growth = clamp((2 * minAddedMs) / Math.max(addedMs, 0), MIN_ROW_COUNT_GROWTH, MAX_ROW_COUNT_GROWTH);
    const rows = selectSpreadRows(height, rowCount * growth);
    rowCount = countRows(height, rows);
    addedMs = (await measureRowsMs(rows)) - fewRowsMs;
  } while (addedMs < minAddedMs && rowCount < height);

  const remainingRowsMs = rowCount < height ? (addedMs * (height - fewRowCount)) / (rowCount - fewRowCount) : addedMs;
  const isEstimate = rowCount < height && fewRowsMs + remainingRowsMs > maxFrameMs;
  if (fewRowsMs > maxFrameMs || (!isEstimate && remainingRowsMs > 3 * maxFrameMs)) {
    // A simulation step is negligible beside such a frame, so it is not rendered again.
    return { frameMs: fewRowsMs + remainingRowsMs, spreadMs: 0, frameCount: 1, isEstimate };
  }
  const renderNextFrame = (): unknown => renderRows(getNextTime(), isEstimate ? fewRows : ALL_ROWS);
  // Consecutive frames include the simulation steps that a repeated frame skips.
  const timing = await measureFrameTime({ renderNextFrame }, isEstimate ? durationMs / 2 : durationMs, {
    isWarm: true,
  });
  return { ...timing, frameMs: timing.frameMs + (isEstimate ? remainingRowsMs : 0), isEstimate };
}
