// The `classic` and `smooth` styles. With x down and y across the canvas, both from 0 to 1, each channel is
//   gain·|g(a·x ± t) + h(a·y ∓ t)|, where a = coefficient·f(x + t), and f, g and h are each sine or cosine.
import { STEP_EPSILON, STEPS_PER_SECOND } from '../../animation/clock.ts';
import type { Frame } from '../../scene/frame.ts';
import { hashUint32 } from '../../util/hash.ts';
import { modulo, TAU } from '../../util/scalar.ts';
import type { PlasmaParams } from './schema.ts';
import { getTransformUniforms, type TransformUniforms } from './transform.ts';

/** The number of entries in the classic sine table, and of frames in one cycle. */
export const TABLE_SIZE = 255;

/** The displacement at `warp: 1`, as a fraction of the canvas. */
export const WARP_AMPLITUDE = 0.07;
/** In cycles across the canvas. */
export const WARP_FREQUENCY = 1.1;

const CYCLES_PER_SECOND = STEPS_PER_SECOND / TABLE_SIZE;

/** Each entry is (sine, cosine, 0, 0), the layout of an RGBA texture. */
export function createSineTable(): Float64Array {
  const table = new Float64Array(4 * TABLE_SIZE);
  for (let index = 0; index < TABLE_SIZE; index++) {
    table[4 * index] = Math.sin((index * TAU) / TABLE_SIZE);
    table[4 * index + 1] = Math.cos((index * TAU) / TABLE_SIZE);
  }
  return table;
}

export function getTableIndex(angle: number): number {
  return Math.min(Math.trunc((TABLE_SIZE * modulo(angle, TAU)) / TAU), TABLE_SIZE - 1);
}

/** The formula's t, in radians. Seed 0 starts at frame 0. */
export function getFormulaAngle({ params, clock }: Frame<PlasmaParams>): number {
  const firstFrame = hashUint32(params.seed) % TABLE_SIZE;
  if (params.style === 'smooth') return TAU * clock.getPhase(CYCLES_PER_SECOND, firstFrame / TABLE_SIZE);
  const cycles = clock.getScrollOffset(CYCLES_PER_SECOND) % 1;
  return (TAU * ((firstFrame + Math.floor(TABLE_SIZE * cycles + STEP_EPSILON)) % TABLE_SIZE)) / TABLE_SIZE;
}

/** The transform from a column and row to the formula's y and x. */
export function getFormulaTransform(frame: Frame<PlasmaParams>): TransformUniforms {
  const { uTransform, uLens } = getTransformUniforms(frame, undefined, 1);
  return {
    uTransform: uTransform.map(
      (value, index) => value / (index % 2 ? frame.height : frame.width) + (index < 4 ? 0 : 0.5),
    ),
    uLens,
  };
}
