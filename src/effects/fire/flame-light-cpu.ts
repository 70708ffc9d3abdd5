// The references of the low-resolution passes in `flame-display.ts`.
import { clamp, fract, lerp, smoothstep } from '../../util/scalar.ts';
import { type CpuTexture, quantizeToByte } from './cpu-texture.ts';
import type { BlurUniforms, SheetsUniforms, SmokeUniforms } from './flame-display.ts';
import { AGE } from './flame-step-cpu.ts';
import { NoiseSampler } from './noise-cpu.ts';

const BLUR_WEIGHTS = Array.from({ length: 11 }, (_, index) => {
  const squaredTap = (index - 5) ** 2;
  return (1 - squaredTap / 36) ** 3 / (6 + squaredTap);
});
const BLUR_WEIGHT_SUM = BLUR_WEIGHTS.reduce((sum, weight) => sum + weight);

// The per-sheet constants and swizzles of `shaders/fire/flames-sheets.frag`.
const AGE_GAINS = [0.2, 0.05, 0];
const DEFOCUS_FACTORS = [2.2, 0.9, 0.7];
const FOLD_GAINS = [0.5, 1, 1];
const NOTCH_PHASES = [0, 0.3, 0.6];
const WZX = [3, 2, 0];
const ZWY = [2, 3, 1];
const WXZ = [3, 0, 2];
const YZX = [1, 2, 0];

function sampleEmission(state: CpuTexture, u: number, v: number): number {
  const { data } = state;
  const offset = state.getOffset(Math.floor(u * state.width), Math.floor(v * state.height));
  let emission = 0;
  for (let sheet = 0; sheet < 3; sheet++) emission += 0.33 * smoothstep(-0.6, 0.3, data[offset + sheet]);
  return emission * (1 - smoothstep(0.5, 1.2, data[offset + AGE]));
}

/** `shaders/fire/flames-blur.frag`. `source` is the state, with four channels, or the first pass's output, with one. */
export function blurHalo(target: CpuTexture, source: CpuTexture, { uToSource, uTapOffset }: BlurUniforms): void {
  const sample = new Float64Array(1);
  for (let row = 0, offset = 0; row < target.height; row++) {
    for (let column = 0; column < target.width; column++, offset++) {
      let sum = 0;
      for (let tap = 0; tap < BLUR_WEIGHTS.length; tap++) {
        const u = (column + 0.5) * uToSource[0] + uToSource[2] + (tap - 5) * uTapOffset[0];
        const v = (row + 0.5) * uToSource[1] + uToSource[3] + (tap - 5) * uTapOffset[1];
        const light = source.channelCount === 1 ? source.sample(sample, u, v)[0] : sampleEmission(source, u, v);
        sum += light * light * BLUR_WEIGHTS[tap];
      }
      target.data[offset] = quantizeToByte(Math.sqrt(sum / BLUR_WEIGHT_SUM));
    }
  }
}

/** `shaders/fire/flames-smoke.frag`. `target` has two channels. */
export function renderSmoke(target: CpuTexture, halo: CpuTexture, uniforms: SmokeUniforms): void {
  const { uToField, uToHalo, uRise, uWind } = uniforms;
  const [coarseNoise, mediumNoise, fineNoise] = [0, 1, 2].map((octave) => new NoiseSampler(uniforms, octave));
  const [coarse, medium, fine] = [coarseNoise.value, mediumNoise.value, fineNoise.value];
  const sample = new Float64Array(1);
  for (let row = 0, offset = 0; row < target.height; row++) {
    const y = (row + 0.5) * uToField[1] + uToField[3];
    const v = (row + 0.5) * uToHalo[1] + uToHalo[3];
    for (let column = 0; column < target.width; column++, offset += 2) {
      const x = (column + 0.5) * uToField[0] + uToField[2];
      const u = (column + 0.5) * uToHalo[0] + uToHalo[2];
      coarseNoise.sample(x, y);
      mediumNoise.sample(x + 16 * coarse[2], y + 16 * coarse[3]);
      fineNoise.sample(x + 16 * coarse[2] + 7 * medium[2], y + 16 * coarse[3] + 7 * medium[3]);

      const pathU = uRise[0] * (uWind + 0.22 * coarse[1] + 0.12 * medium[1]);
      const near = halo.sample(sample, u - 0.3 * pathU, v - 0.3 * uRise[1])[0];
      const middle = halo.sample(sample, u - 0.65 * pathU, v - 0.65 * uRise[1])[0];
      const far = halo.sample(sample, u - pathU, v - uRise[1])[0];
      const billows = 0.55 * coarse[0] + 0.33 * medium[0] + 0.16 * fine[0];
      const supply = Math.min(0.7 * near + middle + 0.8 * far, 1);
      const light = (0.65 * near + 0.3 * middle + 0.12 * far) * (0.9 - 0.5 * medium[3] - 0.25 * fine[1]);
      target.data[offset] = quantizeToByte(supply * smoothstep(0, 1.1, billows + supply - 0.5));
      target.data[offset + 1] = quantizeToByte(light);
    }
  }
}

function interpolateSpline(before: number, middle: number, after: number, t: number): number {
  return middle + 0.5 * (1 - t) * (1 - t) * (before - middle) + 0.5 * t * t * (after - middle);
}

/** Writes the quadratic B-spline of `state` at (x, y), in cells, and its derivative in y. */
function sampleSpline(value: Float64Array, gradientY: Float64Array, state: CpuTexture, x: number, y: number): void {
  const { data } = state;
  const clampedX = clamp(x, 1, state.width - 1.001);
  const clampedY = clamp(y, 1, state.height - 1.001);
  const [column, row] = [clampedX | 0, clampedY | 0];
  const weightX = clampedX - column;
  const stride = 4 * state.width;
  for (let channel = 0, offset = row * stride + 4 * column; channel < 4; channel++, offset++) {
    const lower = offset - stride;
    const upper = offset + stride;
    const below = interpolateSpline(data[lower - 4], data[lower], data[lower + 4], weightX);
    const level = interpolateSpline(data[offset - 4], data[offset], data[offset + 4], weightX);
    const above = interpolateSpline(data[upper - 4], data[upper], data[upper + 4], weightX);
    value[channel] = interpolateSpline(below, level, above, clampedY - row);
    gradientY[channel] = lerp(level - below, above - level, clampedY - row);
  }
}

/** `shaders/fire/flames-sheets.frag`. */
export function renderSheets(
  target: CpuTexture,
  state: CpuTexture,
  fuel: CpuTexture | undefined,
  halo: CpuTexture | undefined,
  uniforms: SheetsUniforms,
): void {
  const { uToField, uToHalo, uFlameBounds, uFlameUnits, uTurbulence, uEdgeWidth, uGlow } = uniforms;
  const [scaleX, scaleY, offsetX, offsetY] = uniforms.uFieldToState;
  const [curlNoise, filamentNoise] = [0, 1].map((octave) => new NoiseSampler(uniforms, octave));
  const [curl, filaments] = [curlNoise.value, filamentNoise.value];
  const [cell, gradientY, sample] = [4, 4, 1].map((length) => new Float64Array(length));
  const { data } = target;

  for (let row = 0, offset = 0; row < target.height; row++) {
    const y = (row + 0.5) * uToField[1] + uToField[3];
    const bottomInset = (y - uFlameBounds[1]) / uFlameUnits;
    const topInset = (uFlameBounds[3] - y) / uFlameUnits;
    for (let column = 0; column < target.width; column++, offset += 4) {
      const x = (column + 0.5) * uToField[0] + uToField[2];
      const sideInset = Math.min(x - uFlameBounds[0], uFlameBounds[2] - x) / uFlameUnits;
      const warpGain =
        uTurbulence *
        (fuel
          ? 0.9 - 0.6 * fuel.sampleTexels(sample, x * scaleX + offsetX, y * scaleY + offsetY)[0]
          : 0.3 + Math.min(y / 128, 1.125));
      curlNoise.sample(x, y);
      const fold = Math.sin(3 * curl[2] + 0.1 * (x + warpGain * 4.5 * curl[0]));
      const warpedX = x + warpGain * (4.5 * curl[0] + 1.3 * fold);
      const warpedY = y + warpGain * (2.2 * curl[1] - 1.6 * fold);
      filamentNoise.sample(warpedX, warpedY);
      sampleSpline(cell, gradientY, state, warpedX * scaleX + offsetX, warpedY * scaleY + offsetY);

      const age = Math.max(cell[AGE], 1.35 - Math.min(4 * sideInset, 1.2 * topInset));
      const fade = smoothstep(0.7, 1.45, age);
      const notchGain = smoothstep(0.4, 1.1, age);
      const notchPhase = 0.045 * (warpedX - uniforms.uWind * warpedY);
      let heatSum = 0;
      let foldLight = 0;
      for (let sheet = 0; sheet < 3; sheet++) {
        const notch = Math.abs(fract(notchPhase + 0.3 * curl[WZX[sheet]] + NOTCH_PHASES[sheet]) - 0.5);
        const erosion = 2 * fade * fade - notchGain * (0.25 - 1.2 * notch);
        const heat = cell[sheet] + 0.08 * filaments[sheet] + AGE_GAINS[sheet] * age - erosion;
        const falloff = Math.min(gradientY[sheet] * scaleY, 0);
        const haze = 1 + curl[ZWY[sheet]];
        const edgeWidth = uEdgeWidth + 5 * fade + haze * haze * (0.2 + 0.6 * age) + 1500 * falloff * falloff;
        const depth = heat / (edgeWidth * DEFOCUS_FACTORS[sheet]);
        const foldDistance = 12 * (heat - 0.16 - 0.12 * curl[WXZ[sheet]]);
        const ridge = 0.13 / (1 + foldDistance * foldDistance) + 0.07 * filaments[YZX[sheet]];
        foldLight += smoothstep(0, 0.15, heat) * FOLD_GAINS[sheet] * ridge;
        heatSum += heat;
        data[offset + sheet] = quantizeToByte(0.4 + (0.6 * depth) / Math.sqrt(0.033 + depth * depth));
      }
      const youth = 1 - smoothstep(0, 1.3, age);
      let light = smoothstep(-3, 2.1, heatSum) * youth * (0.3 + 0.56 * youth + 0.12 * filaments[3]);
      light += foldLight * (1.6 - youth - fade);
      if (halo) {
        halo.sample(sample, (column + 0.5) * uToHalo[0] + uToHalo[2], (row + 0.5) * uToHalo[1] + uToHalo[3]);
        const window = smoothstep(-0.4, 0, Math.min(sideInset, bottomInset, topInset - 0.4));
        light += uGlow * sample[0] * window * (0.05 + 0.33 * (1 - light) * (1 - light));
      }
      data[offset + 3] = quantizeToByte(light);
    }
  }
}
