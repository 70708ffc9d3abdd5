// The `classic` and `tongues` styles: the demoscene fire effect, a cellular automaton on 8-bit heat. With y upward,
//   H[y][x] = (H[y−1][x−1] + H[y−1][x] + H[y−1][x+1] + H[y−2][x]) >> 2, less 2 if that exceeds 1,
// and the two bottom rows are random. `classic` reads the previous step (Jacobi order); `tongues` reads the rows already
// updated in this step (Gauss-Seidel order), which gives the steady state of the current fuel.
import { STEP_EPSILON } from '../../animation/clock.ts';
import type { Frame } from '../../scene/frame.ts';
import { deriveSeed } from '../../util/hash.ts';
import { smoothstep } from '../../util/scalar.ts';
import type { FireParams } from './schema.ts';
import type { SimulationDependencies } from './simulation-stepper.ts';

/** Heat has decayed to 1 by this row even if every fuel cell is 255. */
const MAX_HOT_ROW_COUNT = 132;

/** The row limit with a pointer, which can add fuel on any row. */
const MAX_ROW_COUNT = 1024;

export const FUEL_ROW_COUNT = 2;

/** Row 0 is the bottom row. */
export interface CellGrid extends SimulationDependencies {
  /** In pixels. */
  readonly cellSize: number;
  readonly columns: number;
}

/** The fuel of one step: an interpolation between two random rows. */
export interface FuelSeeds {
  readonly fromKey: number;
  readonly toKey: number;
  /** The weight of `toKey`, from 0 to 256. */
  readonly blendFactor: number;
}

export function getCellGrid(frame: Frame<FireParams>): CellGrid {
  const { resetCount, params, timeline, pointer, clock, width, height } = frame;
  const cellSize = params.cellSize ?? Math.max(1, Math.round(height / 200));
  const columns = Math.ceil(width / cellSize);
  const rows = Math.min(Math.ceil(height / cellSize), pointer ? MAX_ROW_COUNT : MAX_HOT_ROW_COUNT);
  const inputs = [
    timeline?.data ?? [params.seed, params.flicker],
    [params.style, params.margin, clock.loopDuration, columns, rows, pointer && resetCount],
  ];
  // A step of `tongues` does not depend on the previous one.
  return { cellSize, columns, rows, inputs, minAdvectionRows: params.style === 'tongues' ? Infinity : 1 };
}

/** The column, row and squared radius of the disc of fuel at the pointer. */
export function getPointerCell({ pointer, width, height }: Frame<FireParams>, { cellSize }: CellGrid): number[] {
  const { x = 0, y = 0, strength = 0 } = pointer ?? {};
  const radius = (0.04 * strength * Math.min(width, height)) / cellSize;
  return [(x * width) / cellSize, ((1 - y) * height) / cellSize, radius * radius].map(Math.round);
}

export function getFuelSeeds({ params, timeline, clock: frameClock }: Frame<FireParams>, step: number): FuelSeeds {
  const clock = frameClock.atStep(step);
  const { style, seed } = timeline?.getParamsAt(clock) ?? params;

  if (style === 'classic') return { fromKey: deriveSeed(seed, clock.stepInLoop), toKey: 0, blendFactor: 0 };
  const integratedClock = timeline?.getIntegratedClock('flicker', clock);
  const fuelClock = integratedClock ?? clock;
  // A loop of any duration has at least two rows of fuel to interpolate between.
  const rate = Math.max(integratedClock ? 1 : params.flicker, fuelClock.loopDuration && 2 / fuelClock.loopDuration);
  const period = fuelClock.getScrollPeriod(rate);
  const position = fuelClock.getScrollOffset(rate) + STEP_EPSILON;
  const row = Math.floor(position);
  return {
    fromKey: deriveSeed(seed, row % period),
    toKey: deriveSeed(seed, (row + 1) % period),
    blendFactor: Math.floor(256 * smoothstep(0, 1, position - row)),
  };
}

/** Below `speed: 1`, `classic` takes fewer steps than a display has frames, so it interpolates between them. */
export function isInterpolated({ style, speed }: FireParams): boolean {
  return style === 'classic' && Math.abs(speed) < 1;
}

/** The weight, from 0 to 255, of the step after `clock.step`. */
export function getNextStepWeight({ params, clock }: Frame<FireParams>): number {
  return isInterpolated(params) ? Math.floor(256 * clock.stepProgress) : 0;
}
