import { FINE_LUT_SIZE } from '../../color/ramp.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { fract, TAU } from '../../util/scalar.ts';
import { type CpuLayerRendererFactory, getDitherOffset } from '../common/cpu-effect.ts';
import type { PlasmaParams } from './schema.ts';
import { getLensWeight, transformPoint } from './transform.ts';
import { createWavesLut, getWavesUniforms, LIGHT_SCALE, type WavesUniforms } from './waves.ts';

/** Added to the squared distance from a radial wave's centre, so that the wave is differentiable there. */
const RADIAL_SOFTENING = 0.06;

export interface WaveSample {
  /** The palette position, in cycles. */
  value: number;
  /** The directional derivative of `value` along `uLight`. */
  derivative: number;
}

const point = [0.5, 0.5];

/** Evaluates the waves at a pixel, with forward-mode differentiation: (tangentX, tangentY) is the derivative of (x, y). */
export function sampleWaves(sample: WaveSample, uniforms: WavesUniforms, pixelX: number, pixelY: number): void {
  const { uTransform: matrix, uLens: lens, uLight: light, uWarpTerms: shears, uPlaneWaves, uRadialWaves } = uniforms;
  transformPoint(point, uniforms, pixelX, pixelY);
  let x = point[0];
  let y = point[1];
  const lensWeight = getLensWeight(lens, pixelX, pixelY);
  const offsetX = pixelX - lens[0];
  const offsetY = pixelY - lens[1];
  const lensDerivative = 2 * lensWeight * lens[2] * (offsetX * light[0] + offsetY * light[1]);
  const lightX = (1 - lensWeight) * light[0] + lensDerivative * offsetX;
  const lightY = (1 - lensWeight) * light[1] + lensDerivative * offsetY;
  let tangentX = matrix[0] * lightX + matrix[2] * lightY;
  let tangentY = matrix[1] * lightX + matrix[3] * lightY;

  for (let offset = 0; offset < shears.length; offset += 4) {
    const kx = shears[offset];
    const ky = shears[offset + 1];
    sample.value = sample.derivative = 0;
    addWave(sample, shears, offset, kx * x + ky * y, kx * tangentX + ky * tangentY);
    x -= ky * sample.value;
    y += kx * sample.value;
    tangentX -= ky * sample.derivative;
    tangentY += kx * sample.derivative;
  }

  sample.value = uniforms.uPaletteShift;
  sample.derivative = 0;
  for (let offset = 0; offset < uPlaneWaves.length; offset += 4) {
    const kx = uPlaneWaves[offset];
    const ky = uPlaneWaves[offset + 1];
    addWave(sample, uPlaneWaves, offset, kx * x + ky * y, kx * tangentX + ky * tangentY);
  }
  for (let offset = 0; offset < uRadialWaves.length; offset += 4) {
    const dx = x - uniforms.uRadialCenters[offset / 2];
    const dy = y - uniforms.uRadialCenters[offset / 2 + 1];
    const radius = Math.sqrt(dx * dx + dy * dy + RADIAL_SOFTENING);
    const frequency = uRadialWaves[offset];
    addWave(sample, uRadialWaves, offset, frequency * radius, (frequency * (dx * tangentX + dy * tangentY)) / radius);
  }
}

function addWave(
  sample: WaveSample,
  terms: readonly number[],
  offset: number,
  turns: number,
  turnsDerivative: number,
): void {
  const angle = TAU * (turns + terms[offset + 2]);
  sample.value += terms[offset + 3] * Math.sin(angle);
  sample.derivative += terms[offset + 3] * Math.cos(angle) * TAU * turnsDerivative;
}

export const createWavesRenderer: CpuLayerRendererFactory<PlasmaParams> = () => {
  const sample: WaveSample = { value: 0, derivative: 0 };
  const getLut = memoizeLast(createWavesLut);

  return (frame, pixels, rows) => {
    const lut = getLut(frame.params.palette);
    const uniforms = getWavesUniforms(frame);
    for (let row = rows.first, offset = 0; row < frame.height; row += rows.step) {
      for (let column = 0; column < frame.width; column++, offset += 4) {
        sampleWaves(sample, uniforms, column + 0.5, row + 0.5);
        const foldPhase = fract(5 * sample.value) - 0.5;
        const envelope = 0.25 - foldPhase * foldPhase;
        const tilt = sample.derivative * foldPhase * envelope * envelope;
        const light = tilt / Math.sqrt(tilt * tilt + foldPhase * foldPhase + uniforms.uCreaseSoftness);
        const lutOffset = 4 * (Math.floor(FINE_LUT_SIZE * sample.value) & (FINE_LUT_SIZE - 1));
        const ditherOffset = getDitherOffset(column, row);
        const alpha = lut[lutOffset + 3];
        for (let channel = 0; channel < 3; channel++) {
          const packed = lut[lutOffset + channel];
          pixels[offset + channel] =
            255 * Math.min(packed + Math.floor(packed) * (light / LIGHT_SCALE - 1), alpha) + ditherOffset;
        }
        pixels[offset + 3] = 255 * alpha + ditherOffset;
      }
    }
  };
};
