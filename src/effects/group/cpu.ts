import type { CpuEffect, CpuLayerRendererFactory } from '../common/cpu-effect.ts';
import { fetchTexel, shadePixels, toBackdropRaster } from '../common/raster-cpu.ts';
import { type groupParams, schema } from './schema.ts';

const createGroupRenderer: CpuLayerRendererFactory<unknown> = () => (frame, pixels, rows, children) => {
  const input = toBackdropRaster(children, frame);
  shadePixels(pixels, frame.width, rows, (color, x, y) => fetchTexel(color, input, x, y));
};

export const cpuEffect: CpuEffect<typeof groupParams> = { schema, getRendererFactory: () => createGroupRenderer };
