import { fract, modulo, TAU } from '../util/scalar.ts';

export const STEPS_PER_SECOND = 60;

/** Added before flooring, so that a time such as 123/60, which rounds to just below its step, falls in that step. */
export const STEP_EPSILON = 1e-6;

/** The largest relative change of rate that a loop may apply to fit a whole number of cycles. */
const RATE_TOLERANCE = 0.2;

/** Without a loop, a scrolling pattern repeats after this many cells: over a day at a hundred cells a second. */
const MAX_SCROLL_PERIOD = 2 ** 24;

/**
 * A layer's local time. Effects read phases and steps from it, never seconds: it reduces them in float64, which keeps
 * their precision at any time, and in a looping scene it makes each of them periodic.
 */
export class Clock {
  /** The integral of `speed`, for mapping back to scene time. Effects use the methods instead. */
  readonly elapsed: number;
  /** Clocks with equal loop durations have the same step rate. */
  readonly loopDuration: number;
  readonly #stepsPerLoop: number;
  readonly #stepRate: number;

  /** Both are in seconds at speed 1. A `loopDuration` of 0 disables looping. */
  constructor(elapsed: number, loopDuration = 0) {
    this.elapsed = elapsed;
    this.loopDuration = loopDuration;
    this.#stepsPerLoop = loopDuration && Math.max(1, Math.round(STEPS_PER_SECOND * loopDuration));
    this.#stepRate = loopDuration ? this.#stepsPerLoop / loopDuration : STEPS_PER_SECOND;
  }

  /** The index of the current step. It does not wrap at the end of a loop, so a simulation need not restart there. */
  get step(): number {
    return Math.floor(this.#stepRate * this.elapsed + STEP_EPSILON);
  }

  /** The elapsed fraction of the current step, from 0 up to 1. */
  get stepProgress(): number {
    return Math.max(0, this.#stepRate * this.elapsed - this.step);
  }

  /** The step index modulo the loop, for seeding random inputs. */
  get stepInLoop(): number {
    return this.loopDuration ? modulo(this.step, this.#stepsPerLoop) : this.step;
  }

  /** A clock that runs `multiplier` times as fast. */
  scaleRate(multiplier: number): Clock {
    return new Clock(this.elapsed * multiplier, this.loopDuration * multiplier);
  }

  /** This clock at the start of another step. */
  atStep(step: number): Clock {
    const wrappedStep = this.loopDuration ? modulo(step, this.#stepsPerLoop) : step;
    return new Clock(wrappedStep / this.#stepRate, this.loopDuration);
  }

  /**
   * A phase in turns, from 0 up to 1, that starts at `offset` and advances `rate` turns per second. If no whole number
   * of turns per loop is within RATE_TOLERANCE of that rate, the phase oscillates with the same mean speed instead.
   */
  getPhase(rate: number, offset = 0): number {
    if (!this.loopDuration) return fract(rate * this.elapsed + offset);
    const progress = fract(this.elapsed / this.loopDuration);
    const turns = rate * this.loopDuration;
    const wholeTurns = Math.round(turns);
    if (Math.abs(wholeTurns - turns) <= RATE_TOLERANCE * Math.abs(turns)) return fract(wholeTurns * progress + offset);
    // Shifting the oscillation by `offset` keeps a layer's motions from all reversing at the same time.
    return fract(offset + (turns / 4) * (Math.sin(TAU * (progress + offset)) - Math.sin(TAU * offset)));
  }

  /** The period, in cells, that a pattern scrolling at `rate` cells per second must have. */
  getScrollPeriod(rate: number): number {
    return this.loopDuration
      ? Math.min(MAX_SCROLL_PERIOD, Math.max(1, Math.round(rate * this.loopDuration)))
      : MAX_SCROLL_PERIOD;
  }

  /** The offset of that pattern, from 0 up to its period. Unlike a phase, it never oscillates. */
  getScrollOffset(rate: number): number {
    const period = this.getScrollPeriod(rate);
    return this.loopDuration ? period * fract(this.elapsed / this.loopDuration) : modulo(rate * this.elapsed, period);
  }
}
