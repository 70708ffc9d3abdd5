import { FINE_LUT_SIZE } from '../../color/ramp.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { fract, lerp, TAU } from '../../util/scalar.ts';
import { type CpuLayerRendererFactory, getDitherOffset, writeLutEntry } from '../common/cpu-effect.ts';
import { createFilamentsLut, type FilamentsUniforms, getFilamentsUniforms } from './filaments.ts';
import type { PlasmaParams } from './schema.ts';
import { getLensWeight, transformPoint } from './transform.ts';

// The constants of `shaders/plasma/filaments.glsl`. Entry 4 × group + component belongs to the same entry of `uPhases`.
const AMPLITUDES = [30, 18, 9, 5, 3, 2, 1, 0.8];
const ANGULAR_FREQUENCIES = [2, -3, 7, -9, 9, -11, 7, -5, 4, -5, 6, -7, -9, 11, -13, 8, 17, -14, 19, -16, 5, -7, 4, -3];
const RADIAL_FREQUENCIES = [0.7, 1.3, 3, 5, 7, 9, 13, 17, 1, 1, 1, 1, 3, 4, 5, 6, 11, 12, 14, 15, 0, 0, 0, 0];
const FORK_RADII = [0.2, 0.1, 0.2, 0.3];
const FORK_FREQUENCIES = [3, 4, -5, 2];
const FORK_ANGLES = [0, 0.03, -0.02, 0.014];

/** Four phases, four intensities, and the squared radius. */
const SAMPLE_LENGTH = 9;

const SINE_TABLE_SIZE = 4096;
const SINE_TABLE = Float64Array.from({ length: SINE_TABLE_SIZE + 1 }, (_, index) =>
  Math.sin((TAU * index) / SINE_TABLE_SIZE),
);

/** sin(2π × `turns`) within 3e-7, by linear interpolation in a table. */
function sinTurns(turns: number): number {
  const position = turns * SINE_TABLE_SIZE;
  const floor = Math.floor(position);
  const index = floor & (SINE_TABLE_SIZE - 1);
  return SINE_TABLE[index] + (SINE_TABLE[index + 1] - SINE_TABLE[index]) * (position - floor);
}

/** Writes the samples of the pixel centres of `row`, and of one more column. */
function sampleRow(samples: Float64Array, uniforms: FilamentsUniforms, row: number): void {
  const { uPhases, uThreadCount, uWarp, uLens } = uniforms;
  const transformWithoutLens = { uTransform: uniforms.uTransform, uLens: [0, 0, 0, 0] };
  const point = [0.5, 0.5];
  const lensPoint = [0.5, 0.5];
  const evaluateTerm = (term: number, angle: number, radius: number): number =>
    sinTurns(ANGULAR_FREQUENCIES[term] * angle + RADIAL_FREQUENCIES[term] * radius + uPhases[term]);

  for (let offset = 0, x = 0.5; offset < samples.length; offset += SAMPLE_LENGTH, x++) {
    transformPoint(point, transformWithoutLens, x, row + 0.5);
    transformPoint(lensPoint, uniforms, x, row + 0.5);
    const radius = Math.sqrt(point[0] ** 2 + point[1] ** 2);
    const amplitude = (0.001 * uWarp * radius) / (0.04 + radius * (0.6 + 3 * radius));
    let angle = Math.atan2(point[1], point[0]) / TAU;
    angle += (0.16 * (point[0] * lensPoint[1] - point[1] * lensPoint[0])) / (radius * radius + 0.02);
    for (let group = 0; group < 8; group += 4) {
      let sum = 0;
      for (let term = group; term < group + 4; term++) sum += AMPLITUDES[term] * evaluateTerm(term, angle, radius);
      angle += amplitude * sum;
    }
    const trunkPulse = 0.6 + 0.4 * evaluateTerm(20, angle, radius);
    const gain = ((0.3 + trunkPulse ** 2) * (1 - getLensWeight(uLens, x, row + 0.5))) / (0.6 + 0.5 * radius);
    for (let field = 0; field < 4; field++) {
      const forkRadius = FORK_RADII[field] + 0.05 * sinTurns(FORK_FREQUENCIES[field] * angle + uPhases[11 - field]);
      const distance = Math.max(radius - forkRadius, 0);
      const fork = distance ** 2 / (distance ** 2 + 0.08 * distance + 0.004);
      let branchAngle = angle + fork * (FORK_ANGLES[field] + 0.01 * evaluateTerm(8 + field, angle, radius));
      branchAngle += fork * amplitude * 6 * evaluateTerm(12 + field, branchAngle, radius);
      branchAngle += fork * amplitude * 1.6 * evaluateTerm(16 + field, branchAngle, radius);
      const branchIntensity = field ? 0.6 * (0.6 + 0.4 * evaluateTerm(20 + field, angle, radius)) : 1.1;
      samples[offset + field] = uThreadCount * branchAngle;
      samples[offset + 4 + field] = gain * lerp(0.3, branchIntensity, fork);
    }
    samples[offset + 8] = radius * radius;
  }
}

export const createFilamentsRenderer: CpuLayerRendererFactory<PlasmaParams> = () => {
  const getLut = memoizeLast(createFilamentsLut);
  const getRowBuffers = memoizeLast((width: number) => [0, 1].map(() => new Float64Array(SAMPLE_LENGTH * (width + 1))));

  return (frame, pixels, rows) => {
    const lut = getLut(frame.params.palette);
    const uniforms = getFilamentsUniforms(frame);
    const { uThreadCount, uThreadWidth } = uniforms;
    /** Across the branch cut of the polar angle, a phase jumps by `uThreadCount`. */
    const unwrap = (difference: number): number => difference - uThreadCount * Math.round(difference / uThreadCount);
    let [current, below] = getRowBuffers(frame.width);
    for (let row = rows.first, offset = 0; row < frame.height; row += rows.step) {
      if (row === rows.first || rows.step > 1) sampleRow(below, uniforms, row);
      [current, below] = [below, current];
      sampleRow(below, uniforms, row + 1);
      for (let column = 0; column < frame.width; column++, offset += 4) {
        const first = SAMPLE_LENGTH * column;
        const electrode = 0.0012 / (current[first + 8] + 1e-6);
        let intensity = 0.5 * Math.sqrt(electrode) + electrode * electrode;
        for (let index = first; index < first + 4; index++) {
          const phase = current[index];
          const offsetSquared = (fract(phase) - 0.5) ** 2;
          const gradientSquared =
            unwrap(current[index + SAMPLE_LENGTH] - phase) ** 2 + unwrap(below[index] - phase) ** 2;
          const widthSquared = gradientSquared * uThreadWidth ** 2;
          const profile = Math.sqrt(widthSquared / (offsetSquared + widthSquared)) + 0.035;
          intensity += current[index + 4] * (1 - 4 * offsetSquared) ** 2 * profile;
        }
        const lutIndex = Math.floor((FINE_LUT_SIZE * intensity) / Math.sqrt(1 + intensity * intensity));
        writeLutEntry(pixels, offset, lut, Math.min(lutIndex, FINE_LUT_SIZE - 1), getDitherOffset(column, row));
      }
    }
  };
};
