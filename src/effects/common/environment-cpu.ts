// The CPU reference of environment.glsl and softbox.glsl in shaders/lib.
import { fract, lerp, smoothstep } from '../../util/scalar.ts';
import type { EnvironmentPhases } from './environment.ts';

const PHASE_OFFSETS = [0.007, 0, -0.009];
const GROUND_TINT = [0.75, 0.62, 0.52];
const SKY_TINT = [1, 1.2, 1.6];
const AMBIENT_RADIANCE = [0.001, 0.002, 0.005];

export function sampleSoftbox(x: number, y: number, z: number, blur: number): number {
  if (-0.55 * x + 0.733 * y + 0.4 * z < 0) return 0;
  const localX = 0.8 * x + 0.6 * y;
  const localY = -0.24 * x + 0.32 * y - 0.917 * z;
  const edge = 0.12 + 6 * blur;
  const coverage = smoothstep(-edge, edge, 1 - Math.sqrt((4.5 * localX * localX) ** 2 + (12 * localY * localY) ** 2));
  return (coverage * Math.max(14 + 34 * localY, 0)) / (1 + edge);
}

/** Writes the linear radiance in the unit direction (x, y, z) to the first three elements of `out`. */
export function sampleEnvironment(
  out: Float64Array,
  phases: EnvironmentPhases,
  x: number,
  y: number,
  z: number,
  blur: number,
): void {
  const firstWave = Math.sin(2.6 * x - 0.8 * y + 1.4 * z + phases[0]);
  const secondWave = Math.sin(-1.2 * x + 1.5 * y + 3.1 * z + phases[1]);
  const band = -0.42 * x + 0.86 * y + 0.2 * z + 0.15 * firstWave + 0.11 * secondWave + phases[2];
  const width = Math.min(0.014 + blur, 1);
  const stripIntensity = (0.03 / (width + 0.03)) * (1 - width);
  const softbox = sampleSoftbox(x, y, z, blur);
  for (let channel = 0; channel < 3; channel++) {
    const phase = fract(band + PHASE_OFFSETS[channel]);
    const strip = (1 - smoothstep(0, width + 0.01, Math.abs(phase - 0.87))) * stripIntensity;
    const profile = smoothstep(0, width, phase) * Math.max(1 - 1.12 * phase, 0) + strip;
    const bands = lerp(profile * profile * (0.5 + 3 * profile), 0.7, width * width);
    const tint = lerp(GROUND_TINT[channel], SKY_TINT[channel], 0.5 + 0.5 * y);
    out[channel] = bands * tint + AMBIENT_RADIANCE[channel] + softbox;
  }
}
