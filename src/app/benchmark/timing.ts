/** A renderer under measurement. */
export interface BenchmarkTarget {
  /** Submits the next frame of an animation. A returned promise is awaited. */
  renderNextFrame(): unknown;
  /** Blocks until all submitted frames are complete. Omitted if rendering is synchronous. */
  finish?(): void;
}

export interface FrameTiming {
  /** The median over all batches. */
  readonly frameMs: number;
  /** The interquartile range of the batches' frame times. */
  readonly spreadMs: number;
  readonly frameCount: number;
}

/** `performance.now()` has a resolution as coarse as 1 ms. */
const MIN_BATCH_MS = 10;
/** The minimum ratio of a batch's duration to the latency of `finish`. */
const MIN_BATCH_TO_LATENCY_RATIO = 10;
const TARGET_BATCH_COUNT = 5;
const MIN_BATCH_COUNT = 3;
const MAX_BATCH_GROWTH = 8;

/** Interpolates linearly between the two nearest ranks. */
export function getQuantile(values: readonly number[], fraction: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  const rank = fraction * (sorted.length - 1);
  const lower = sorted[Math.floor(rank)];
  return lower + (sorted[Math.ceil(rank)] - lower) * (rank % 1);
}

export function getMedian(values: readonly number[]): number {
  return getQuantile(values, 0.5);
}

export async function measureElapsedMs(task: () => unknown): Promise<number> {
  const startTime = performance.now();
  const result = task();
  if (result instanceof Promise) await result;
  return performance.now() - startTime;
}

async function renderBatch(target: BenchmarkTarget, frameCount: number): Promise<void> {
  for (let index = 0; index < frameCount; index++) {
    const result = target.renderNextFrame();
    if (result instanceof Promise) await result;
  }
  target.finish?.();
}

/**
 * Measures the sustained frame time of `target` for about `durationMs`, after a warm-up.
 *
 * On a hardware GPU a frame is much shorter than the round trip of `finish`. Frames are therefore submitted in batches
 * with one `finish` each, and the latency of an idle `finish` is subtracted from each batch.
 */
export async function measureFrameTime(
  target: BenchmarkTarget,
  durationMs: number,
  { isWarm = false }: { readonly isWarm?: boolean } = {},
): Promise<FrameTiming> {
  // The first frame compiles shaders and allocates state, unless the caller has rendered it.
  if (!isWarm) await renderBatch(target, 1);
  const measureBatchMs = (frameCount: number): Promise<number> =>
    measureElapsedMs(() => renderBatch(target, frameCount));
  const latencyMs = Math.min(await measureBatchMs(0), await measureBatchMs(0), await measureBatchMs(0));
  const minBatchMs = Math.max(MIN_BATCH_MS, MIN_BATCH_TO_LATENCY_RATIO * latencyMs, durationMs / TARGET_BATCH_COUNT);

  let batchSize = 1;
  let frameTimes: number[] = [];
  let measuredMs = 0;
  // A slow target gets fewer batches, so that the total stays near `durationMs`.
  while (measuredMs < durationMs || (frameTimes.length < MIN_BATCH_COUNT && measuredMs < 2 * durationMs)) {
    const batchMs = await measureBatchMs(batchSize);
    const workMs = Math.max(0, batchMs - latencyMs);
    // A short batch restarts the measurement, which also discards the batches from before JIT compilation.
    if (batchMs < minBatchMs * (frameTimes.length > 0 ? 0.5 : 1)) {
      batchSize = Math.ceil(batchSize * Math.min(MAX_BATCH_GROWTH, (1.1 * minBatchMs) / workMs));
      frameTimes = [];
      measuredMs = 0;
    } else {
      frameTimes.push(workMs / batchSize);
      measuredMs += batchMs;
    }
  }
  return {
    frameMs: getMedian(frameTimes),
    spreadMs: getQuantile(frameTimes, 0.75) - getQuantile(frameTimes, 0.25),
    frameCount: batchSize * frameTimes.length,
  };
}

/** The scene time of a benchmark's first frame, in seconds. */
export const START_TIME = 3;

/** Returns a function that gives the scene times of consecutive frames at 60 Hz, in seconds. */
export function createFrameClock(): () => number {
  let frameIndex = 0;
  return () => START_TIME + frameIndex++ / 60;
}
