// The `waves` style: a sum of plane and radial sinusoids over a warped domain, which indexes a cyclic palette.
//   s(p) = shift + Σ aᵢ·sin 2π(kᵢ·q + φᵢ) + Σ aⱼ·sin 2π(fⱼ·|q − cⱼ| + φⱼ), with q = warp(p).
// The warp is a composition of sinusoidal shears, so it preserves area. The folds are lit by the gradient of s.
import { getPaletteColors, type Palette } from '../../color/palettes.ts';
import { createColorLut, createCyclicRamp, FINE_LUT_SIZE } from '../../color/ramp.ts';
import type { Frame } from '../../scene/frame.ts';
import { createRandomSequence } from '../../util/hash.ts';
import { modulo, TAU } from '../../util/scalar.ts';
import type { PlasmaParams } from './schema.ts';
import { getMeanSide, getTransformUniforms, type TransformUniforms } from './transform.ts';
import { createWaveTerms, type WaveSpec } from './wave-terms.ts';

const DOMAIN_WARP_TERMS: WaveSpec[] = [
  [0.55, 0.42, 0.023],
  [0.75, 0.24, -0.031],
  [1.1, 0.055, 0.037],
  [1.55, 0.014, -0.043],
];
const PLANE_WAVES: WaveSpec[] = [
  [0.34, 0.42, 0.029],
  [0.52, 0.24, -0.021],
  [0.83, 0.1, 0.041],
];
const RADIAL_WAVES: WaveSpec[] = [
  [0.56, 0.22, -0.035],
  [0.9, 0.09, 0.027],
];
const RADIAL_CENTER_RATES = [0.007, 0.01, 0.013, 0.016];
const PALETTE_CYCLES_PER_SECOND = 0.017;

/** The terms are laid out by `createWaveTerms`. */
export interface WavesUniforms extends TransformUniforms {
  readonly uWarpTerms: readonly number[];
  readonly uPlaneWaves: readonly number[];
  readonly uRadialWaves: readonly number[];
  readonly uRadialCenters: readonly number[];
  /** The palette position of a sum of 0, in cycles. */
  readonly uPaletteShift: number;
  /** The light's direction × intensity, for a dot product with the gradient per pixel. */
  readonly uLight: readonly number[];
  /** The squared half width of a crease, in fold periods. */
  readonly uCreaseSoftness: number;
}

export function getWavesUniforms(frame: Frame<PlasmaParams>): WavesUniforms {
  const { params, clock } = frame;
  const random = createRandomSequence(params.seed);
  const pixelsPerUnit = getMeanSide(frame) * params.scale;
  const lightIntensity = (params.folds * pixelsPerUnit) / Math.max(params.bands, 0.5);
  return {
    ...getTransformUniforms(frame),
    uWarpTerms: createWaveTerms(DOMAIN_WARP_TERMS, params.warp, clock, random),
    uPlaneWaves: createWaveTerms(PLANE_WAVES, params.bands, clock, random),
    uRadialWaves: createWaveTerms(RADIAL_WAVES, params.bands, clock, random, true),
    uRadialCenters: RADIAL_CENTER_RATES.map((rate) => 0.5 * Math.sin(TAU * clock.getPhase(rate, random()))),
    uPaletteShift: clock.getPhase(PALETTE_CYCLES_PER_SECOND, random()),
    uLight: [4.8 * lightIntensity, 7.2 * lightIntensity],
    // The second term keeps a crease one pixel wide at the maximum gradient, which anti-aliases it.
    uCreaseSoftness: 0.00025 + ((20 * params.bands) / pixelsPerUnit) ** 2,
  };
}

/** The fixed-point scale of the lighting term in the LUT. */
export const LIGHT_SCALE = 512;

/** The largest fraction that a float32 can hold beside an integer part of up to `LIGHT_SCALE`. */
const MAX_FRACTION = 1 - 2 ** -14;

/** The palette offset of a fold's lit and shaded sides, in LUT entries. */
const FOLD_LUT_OFFSET = 48;

/**
 * The premultiplied palette. In the RGB channels, the fractional part is the colour and the integer part is the change
 * under full light × `LIGHT_SCALE`, so that one fetch returns both.
 */
export function createWavesLut(palette: Palette): Float32Array {
  const sampleRamp = createCyclicRamp(getPaletteColors(palette));
  const lut = createColorLut(FINE_LUT_SIZE, (index) => sampleRamp((index + 0.5) / FINE_LUT_SIZE));
  const getStraightChannel = (offset: number): number => {
    const wrappedOffset = modulo(offset, lut.length);
    return lut[wrappedOffset] / (lut[wrappedOffset | 3] || 1);
  };
  return lut.map((value, offset) => {
    if (offset % 4 === 3) return value;
    // Light shifts the palette position and each channel's tone curve; multiplication would turn yellow into olive.
    const shift = getStraightChannel(offset + 4 * FOLD_LUT_OFFSET) - getStraightChannel(offset - 4 * FOLD_LUT_OFFSET);
    const alpha = lut[offset | 3];
    return (
      Math.round(LIGHT_SCALE * (0.72 * shift * alpha + 0.8 * value * (alpha - value))) + Math.min(value, MAX_FRACTION)
    );
  });
}
