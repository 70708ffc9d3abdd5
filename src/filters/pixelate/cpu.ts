import type { CpuEffect, CpuLayerRendererFactory } from '../../effects/common/cpu-effect.ts';
import { CpuRasterProcessor, shadePixels, toBackdropRaster } from '../../effects/common/raster-cpu.ts';
import { averageCells } from '../common/cells.ts';
import { fetchCell } from '../common/cells-cpu.ts';
import { type PixelateParams, type pixelateParams, schema } from './schema.ts';

const createPixelateRenderer: CpuLayerRendererFactory<PixelateParams> = () => {
  const processor = new CpuRasterProcessor();
  return (frame, pixels, rows, backdrop) => {
    const cellSize = Math.max(frame.params.size * Math.min(frame.width, frame.height), 1);
    const cells = averageCells(processor, toBackdropRaster(backdrop, frame), frame, [cellSize, cellSize]);
    shadePixels(pixels, frame.width, rows, (color, x, y) => fetchCell(color, cells, x, y));
  };
};

export const cpuEffect: CpuEffect<typeof pixelateParams> = { schema, getRendererFactory: () => createPixelateRenderer };
