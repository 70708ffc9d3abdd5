import type { CpuEffect, CpuLayerRendererFactory } from '../../effects/common/cpu-effect.ts';
import { fetchTexel, shadePixels, toBackdropRaster } from '../../effects/common/raster-cpu.ts';
import { hashUint32 } from '../../util/hash.ts';
import { clamp, lerp, smoothstep } from '../../util/scalar.ts';
import { getLuma } from '../common/luma.ts';
import { getGrainNoise } from './noise.ts';
import { type GrainParams, type grainParams, schema } from './schema.ts';

// The functions here mirror `shaders/filters/grain.glsl`.

function sampleLattice(seed: number, column: number, row: number): number {
  const bits = hashUint32(column + Math.imul(row, 0x9e3779b1) + seed);
  return ((bits & 0xffff) + (bits >>> 16)) / 65535 - 1;
}

function sampleValueNoise(seed: number, pixelX: number, pixelY: number): number {
  const x = 0.8 * pixelX + 0.6 * pixelY;
  const y = 0.8 * pixelY - 0.6 * pixelX + 16384;
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [u, v] = [smoothstep(0, 1, x - column), smoothstep(0, 1, y - row)];
  const top = lerp(sampleLattice(seed, column, row), sampleLattice(seed, column + 1, row), u);
  const bottom = lerp(sampleLattice(seed, column, row + 1), sampleLattice(seed, column + 1, row + 1), u);
  return 1.35 * lerp(top, bottom, v);
}

const createGrainRenderer: CpuLayerRendererFactory<GrainParams> = () => (frame, pixels, rows, backdrop) => {
  const input = toBackdropRaster(backdrop, frame);
  const { seed, frequency, amplitude } = getGrainNoise(frame);
  shadePixels(pixels, frame.width, rows, (color, x, y) => {
    fetchTexel(color, input, x, y);
    const noise =
      frequency < 1 ? sampleValueNoise(seed, x * frequency, y * frequency) : sampleLattice(seed, x - 0.5, y - 0.5);
    const alpha = color[3];
    const luma = getLuma(color);
    const offset = amplitude * noise * (0.25 * alpha + (3 * luma * (alpha - luma)) / (alpha + 1e-4));
    for (let channel = 0; channel < 3; channel++) color[channel] = clamp(color[channel] + offset, 0, alpha);
  });
};

export const cpuEffect: CpuEffect<typeof grainParams> = { schema, getRendererFactory: () => createGrainRenderer };
