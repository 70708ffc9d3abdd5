// The `filaments` style. Threads are the contour lines of four phase fields φⱼ = threadCount·θⱼ(r, θ), in polar
// coordinates about the electrode. Each θⱼ is θ after a sequence of sinusoidal perturbations. The fields are equal near
// the electrode and diverge with r, so each thread forks. The distance to a contour is |fract(φ) − ½| / |∇φ|.
import { getPaletteColors, type Palette } from '../../color/palettes.ts';
import { createColorLut, createRamp, FINE_LUT_SIZE } from '../../color/ramp.ts';
import type { Frame } from '../../scene/frame.ts';
import { createRandomSequence } from '../../util/hash.ts';
import type { PlasmaParams } from './schema.ts';
import { getMeanSide, getTransformUniforms, type TransformUniforms } from './transform.ts';

export interface FilamentsUniforms extends TransformUniforms {
  /** Six groups of four phases, in turns. */
  readonly uPhases: readonly number[];
  readonly uThreadCount: number;
  /** The half width of a thread's core, in pixels. */
  readonly uThreadWidth: number;
  readonly uWarp: number;
}

/** The mean cycles per second of each group of phases. */
const PHASE_RATES = [0.07, 0.3, 0.09, 0.25, 0.5, 0.16];

export function getFilamentsUniforms(frame: Frame<PlasmaParams>): FilamentsUniforms {
  const { params, clock } = frame;
  const random = createRandomSequence(params.seed);
  return {
    ...getTransformUniforms(frame, -1.6),
    uPhases: PHASE_RATES.flatMap((rate) =>
      [0.7, 0.9, 1.1, 1.3].map((factor) => clock.getPhase(-rate * factor, random())),
    ),
    uThreadCount: params.threads,
    uThreadWidth: Math.hypot(0.0009 * getMeanSide(frame) * params.scale, 0.5),
    uWarp: params.warp,
  };
}

/** The premultiplied palette, indexed by tone-mapped intensity. */
export function createFilamentsLut(palette: Palette): Float32Array {
  const sampleRamp = createRamp(getPaletteColors(palette));
  return createColorLut(FINE_LUT_SIZE, (index) => sampleRamp(index / FINE_LUT_SIZE));
}
