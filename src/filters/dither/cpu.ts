import type { CpuEffect, CpuLayerRendererFactory } from '../../effects/common/cpu-effect.ts';
import { CpuRasterProcessor, fetchTexel, shadePixels, toBackdropRaster } from '../../effects/common/raster-cpu.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { clamp } from '../../util/scalar.ts';
import { averageCells, getCellSize } from '../common/cells.ts';
import { fetchCell } from '../common/cells-cpu.ts';
import { LUMA_WEIGHTS } from '../common/luma.ts';
import { createDitherPalette } from './palette.ts';
import { type DitherParams, type ditherParams, schema } from './schema.ts';

// The functions here mirror `shaders/filters/dither.frag`.

function getBayerThreshold(column: number, row: number): number {
  let rank = 0;
  for (let bit = 0; bit < 3; bit++) rank = 4 * rank + 2 * (((column ^ row) >> bit) & 1) + ((row >> bit) & 1);
  return (rank + 0.5) / 64;
}

/** The luma-weighted dot product of `a[aOffset…] − origin` and `b[bOffset…] − origin`, where `origin` is in `b`. */
function dotFrom(a: Float32Array, aOffset: number, b: Float32Array, bOffset: number, originOffset: number): number {
  let sum = 0;
  for (let channel = 0; channel < 3; channel++) {
    const origin = b[originOffset + channel];
    sum += LUMA_WEIGHTS[channel] * (a[aOffset + channel] - origin) * (b[bOffset + channel] - origin);
  }
  return sum;
}

/** Returns the offset in `palette` of the colour that `color` is quantized to. */
function selectPaletteColor(color: Float32Array, palette: Float32Array, threshold: number): number {
  let nearest = 0;
  let minError = Infinity;
  for (let offset = 0; offset < palette.length; offset += 4) {
    let error = 0;
    for (let channel = 0; channel < 3; channel++) {
      error += LUMA_WEIGHTS[channel] * (color[channel] - palette[offset + channel]) ** 2;
    }
    if (error < minError) [nearest, minError] = [offset, error];
  }
  let [partner, partnerFraction, maxGain] = [nearest, 0, 0];
  for (let offset = 0; offset < palette.length; offset += 4) {
    const lengthSquared = dotFrom(palette, offset, palette, offset, nearest) + 1e-6;
    const fraction = clamp(dotFrom(color, 0, palette, offset, nearest) / lengthSquared, 0, 1);
    const gain = fraction * fraction * lengthSquared * (1 - 0.3 * Math.sqrt(lengthSquared));
    if (gain > maxGain) [partner, partnerFraction, maxGain] = [offset, fraction, gain];
  }
  return (partner > nearest ? threshold : 1 - threshold) < partnerFraction ? partner : nearest;
}

const createDitherRenderer: CpuLayerRendererFactory<DitherParams> = () => {
  const processor = new CpuRasterProcessor();
  const getPalette = memoizeLast(createDitherPalette);
  return (frame, pixels, rows, backdrop) => {
    const { levels, size } = frame.params;
    const palette = frame.params.palette && getPalette(frame.params.palette);
    const cellSize = getCellSize(size, frame.width, frame.height);
    const input = toBackdropRaster(backdrop, frame, cellSize);
    const cells = averageCells(processor, input, frame, [cellSize, cellSize]);
    const dithered = processor.runPass(cells, (color, x, y) => {
      fetchTexel(color, cells, x, y);
      const threshold = getBayerThreshold(x - 0.5, y - 0.5);
      for (let channel = 0; channel < 3; channel++) color[channel] /= color[3] + 1e-6;
      const offset = palette ? selectPaletteColor(color, palette, threshold) : 0;
      color[3] = color[3] > threshold ? (palette?.[offset + 3] ?? 1) : 0;
      for (let channel = 0; channel < 3; channel++) {
        const value =
          palette?.[offset + channel] ?? Math.floor(color[channel] * (levels - 1) + threshold) / (levels - 1);
        color[channel] = value * color[3];
      }
    });
    shadePixels(pixels, frame.width, rows, (color, x, y) => fetchCell(color, dithered, x, y));
  };
};

export const cpuEffect: CpuEffect<typeof ditherParams> = { schema, getRendererFactory: () => createDitherRenderer };
