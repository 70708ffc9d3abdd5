import { type Clock, STEPS_PER_SECOND } from '../../animation/clock.ts';
import { deriveSeed } from '../../util/hash.ts';

/** The lattice spacing in x and y, and the upward scroll per tick, in field units. */
type Octave = readonly [spacingX: number, spacingY: number, scrollRate: number];

/** Each pass uses three consecutive octaves. Their scroll rates differ, so that their sum keeps changing shape. */
const OCTAVES: readonly Octave[] = [
  // Step pass: sway, tongues, streaks.
  [26, 50, 1.6],
  [12, 64, 1.9],
  [4.5, 22, 2.4],
  // Sheets pass: curl, filaments. Shorter lattices would exceed the WCAG flash threshold.
  [12, 28, 2],
  [2.6, 26, 1.8],
  // Smoke pass: fractal sum.
  [44, 52, 0.75],
  [19, 23, 0.9],
  [8, 10, 1],
];

export const FIRST_STEP_OCTAVE = 0;
export const FIRST_SHEETS_OCTAVE = 3;
export const FIRST_SMOKE_OCTAVE = 5;

/** The uniforms of `shaders/fire/noise.glsl`. Each array has four values per octave. */
export interface NoiseUniforms {
  /** The frequency in x and y, the fractional scroll offset, and the reciprocal of the period. */
  readonly uNoiseScales: readonly number[];
  /** The hash key, the integer scroll offset and the period, both in lattice rows. */
  readonly uNoiseLattices: readonly number[];
}

/** One step of `tickClock` is one tick. */
export function getNoiseUniforms(firstOctave: number, seed: number, tickClock: Clock): NoiseUniforms {
  const uNoiseScales: number[] = [];
  const uNoiseLattices: number[] = [];
  for (let octave = firstOctave; octave < firstOctave + 3; octave++) {
    const [spacingX, spacingY, scrollRate] = OCTAVES[octave];
    const rate = (STEPS_PER_SECOND * scrollRate) / spacingY;
    const period = tickClock.getScrollPeriod(rate);
    const scroll = tickClock.getScrollOffset(rate);
    uNoiseScales.push(1 / spacingX, 1 / spacingY, -(scroll % 1), 1 / period);
    // An offset near 0 keeps the shader's floating-point division by the period exact.
    const rowOffset = 32 - Math.floor(scroll) + (scroll > period / 2 ? period : 0);
    uNoiseLattices.push((deriveSeed(seed, octave) + 512) | 0, rowOffset, period, 0);
  }
  return { uNoiseScales, uNoiseLattices };
}
