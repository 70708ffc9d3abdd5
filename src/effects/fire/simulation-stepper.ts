import { memoizeLast } from '../../util/memoize.ts';
import { modulo } from '../../util/scalar.ts';

/** What the state of a simulation depends on. */
export interface SimulationDependencies {
  /** Every input other than the step index. A change, compared by value, invalidates the state. */
  readonly inputs: unknown;
  readonly rows: number;
  /** A step reads only rows that are at least this far below the row that it writes. */
  readonly minAdvectionRows: number;
}

/** The ring buffer size for reverse playback: one replay then serves this many steps. */
export const REVERSE_SLOT_COUNT = 24;

/**
 * Schedules the steps that bring a simulation to any step index. Heat moves only upward, so a state depends on the last
 * `rows / minAdvectionRows` steps alone. Replaying those gives the same result from any initial state.
 *
 * The caller stores states in a ring buffer that is indexed by `getSlot`.
 */
export class SimulationStepper {
  readonly #reverseSlotCount: number;
  #slotCount = 2;
  /** The steps whose states are complete, inclusive. */
  #firstStep = -Infinity;
  #lastStep = -Infinity;
  readonly #invalidateOnChange = memoizeLast((_inputs: unknown) => {
    this.#firstStep = this.#lastStep = -Infinity;
  });

  /** The ring buffer grows from 2 slots to `reverseSlotCount` when playback first runs backward. */
  constructor(reverseSlotCount = 2) {
    this.#reverseSlotCount = reverseSlotCount;
  }

  getSlot(step: number): number {
    return modulo(step, this.#slotCount);
  }

  /**
   * Completes the states of `targetStep` and `targetStep - 1`. `runStep` must compute the lowest `rowCount` rows of
   * the state of `step` from that of `step - 1`.
   */
  advance(
    targetStep: number,
    { inputs, rows, minAdvectionRows }: SimulationDependencies,
    runStep: (step: number, rowCount: number) => void,
  ): void {
    this.#invalidateOnChange(inputs);
    const isForward = targetStep > this.#lastStep;
    if (!isForward && targetStep > this.#firstStep) return;
    const isReversing = !isForward && targetStep > this.#firstStep - this.#reverseSlotCount;
    if (isReversing) this.#slotCount = this.#reverseSlotCount;
    const firstCompleteStep = targetStep + 1 - (isReversing ? this.#slotCount : 2);
    const replayStart = firstCompleteStep + 1 - Math.ceil(rows / minAdvectionRows);
    const startStep = isForward ? Math.max(replayStart, this.#lastStep + 1) : replayStart;
    // If `runStep` throws, no state is valid.
    this.#lastStep = -Infinity;
    for (let step = startStep; step <= targetStep; step++) {
      runStep(step, step < firstCompleteStep ? rows - minAdvectionRows * (firstCompleteStep - step) : rows);
    }
    this.#firstStep = firstCompleteStep;
    this.#lastStep = targetStep;
  }
}
