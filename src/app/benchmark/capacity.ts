export const FRAME_BUDGET_MS = 1000 / 60;

const INITIAL_COUNT = 16;
const MAX_GROWTH = 8;
/** The search ends when the counts on either side of the budget are within this ratio. */
const COUNT_PRECISION = 1.15;

/**
 * Finds the largest count from 0 to `maxCount` whose frame time is within the budget of 60 frames per second, by
 * exponential search and then bisection on a logarithmic scale.
 */
export async function findMaxCount(
  measureFrameMs: (count: number) => Promise<number>,
  maxCount: number,
): Promise<number> {
  let passingCount = 0;
  let failingCount = Infinity;
  let count = INITIAL_COUNT;
  while (passingCount < maxCount && failingCount > Math.max(passingCount + 1, passingCount * COUNT_PRECISION)) {
    if ((await measureFrameMs(count)) <= FRAME_BUDGET_MS) passingCount = count;
    else failingCount = count;
    count =
      failingCount === Infinity
        ? Math.min(maxCount, passingCount * MAX_GROWTH)
        : Math.max(passingCount + 1, Math.round(Math.sqrt(passingCount * failingCount)));
  }
  return passingCount;
}
