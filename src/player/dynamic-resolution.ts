import { clamp } from '../util/scalar.ts';

/** The ratio of each level's width and height to those of the level above. */
const LEVEL_SCALE = 0.75;

const MAX_DOWNSCALE_LEVEL = 4;

/** The minimum length of the window over which frame intervals are averaged. */
const SAMPLE_WINDOW_MS = 700;
const MIN_SAMPLE_COUNT = 3;

/** A mean interval above this multiple of the target interval lowers the resolution. */
const SLOW_INTERVAL_RATIO = 1.35;

/** The time at the target rate before a higher resolution is probed. Each failed probe backs off exponentially. */
const MIN_PROBE_DELAY_MS = 2000;
const MAX_PROBE_DELAY_MS = 90_000;

/** Selects the highest resolution that sustains a frame rate. */
export class DynamicResolutionController {
  readonly #requestedIntervalMs: number;
  /** Above the requested interval while something other than fill rate limits the frame rate. */
  #targetIntervalMs: number;
  #level = 0;
  #fullResolutionIntervalMs = 0;
  #probeDelayMs = MIN_PROBE_DELAY_MS;
  #stableDurationMs = 0;
  #isProbing = false;
  #sampleCount = 0;
  #intervalSumMs = 0;
  #maxIntervalMs = 0;

  /** If `frameCostMs`, the time of a full-resolution frame, is too long, the initial level is estimated from it. */
  constructor(intervalMs: number, frameCostMs = 0) {
    this.#requestedIntervalMs = intervalMs;
    this.#targetIntervalMs = intervalMs;
    this.#fullResolutionIntervalMs = frameCostMs;
    const isTooSlow = (): boolean => frameCostMs * this.scale ** 2 > SLOW_INTERVAL_RATIO * intervalMs;
    while (this.#level < MAX_DOWNSCALE_LEVEL && isTooSlow()) this.#level++;
  }

  /** The fraction of the full width and height to draw. */
  get scale(): number {
    return LEVEL_SCALE ** this.#level;
  }

  /** Records the time between two consecutive frames. */
  recordInterval(intervalMs: number): void {
    this.#sampleCount++;
    this.#intervalSumMs += intervalMs;
    this.#maxIntervalMs = Math.max(this.#maxIntervalMs, intervalMs);
    // The longest interval is excluded as an outlier: a shader compilation, or a long task of the page.
    const windowMs = this.#intervalSumMs - this.#maxIntervalMs;
    if (windowMs < SAMPLE_WINDOW_MS || this.#sampleCount < MIN_SAMPLE_COUNT) return;
    const meanMs = windowMs / (this.#sampleCount - 1);
    this.#sampleCount = this.#intervalSumMs = this.#maxIntervalMs = 0;
    if (meanMs > SLOW_INTERVAL_RATIO * this.#targetIntervalMs) this.#handleSlowWindow(meanMs);
    else this.#handleStableWindow(meanMs, windowMs);
  }

  #handleSlowWindow(meanMs: number): void {
    if (this.#isProbing) this.#probeDelayMs = Math.min(4 * this.#probeDelayMs, MAX_PROBE_DELAY_MS);
    this.#isProbing = false;
    this.#stableDurationMs = 0;
    if (this.#level === 0) this.#fullResolutionIntervalMs = meanMs;
    if (this.#level < MAX_DOWNSCALE_LEVEL) {
      this.#level++;
    } else if (meanMs > 0.85 * this.#fullResolutionIntervalMs) {
      // Downscaling had no effect, so the frame rate is limited elsewhere, for example by a battery saver.
      this.#level = 0;
      this.#targetIntervalMs = meanMs;
    }
  }

  #handleStableWindow(meanMs: number, windowMs: number): void {
    this.#targetIntervalMs = clamp(SLOW_INTERVAL_RATIO * meanMs, this.#requestedIntervalMs, this.#targetIntervalMs);
    this.#stableDurationMs += windowMs;
    if (this.#isProbing && this.#stableDurationMs > 2 * MIN_PROBE_DELAY_MS) {
      this.#isProbing = false;
      this.#probeDelayMs = MIN_PROBE_DELAY_MS;
    }
    if (this.#level === 0 || this.#stableDurationMs < this.#probeDelayMs) return;
    this.#level--;
    this.#isProbing = true;
    this.#stableDurationMs = 0;
  }
}
