import { createGpuLayer, type GpuEffect, type GpuLayerRendererFactory } from '../../effects/common/gpu-effect.ts';
import { GpuRasterProcessor, toBackdropRaster } from '../../effects/common/raster-gpu.ts';
import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { averageCells } from '../common/cells.ts';
import { drawCells } from '../common/draw-cells.ts';
import { type PixelateParams, type pixelateParams, schema } from './schema.ts';

export type PixelateOptions = Inputs<typeof pixelateParams>;
export type PixelateLayer = Layer<'pixelate', typeof pixelateParams>;

const createPixelateRenderer: GpuLayerRendererFactory<PixelateParams> = (resources) => {
  const processor = new GpuRasterProcessor(resources, 'rgba8unorm');
  return (frame, output, backdrop) => {
    const cellSize = Math.max(frame.params.size * Math.min(frame.width, frame.height), 1);
    drawCells(output, averageCells(processor, toBackdropRaster(backdrop, frame), frame, [cellSize, cellSize]));
  };
};

export const gpuEffect: GpuEffect<'pixelate', typeof pixelateParams> = {
  schema,
  getRendererFactory: () => createPixelateRenderer,
};

/** A filter that averages the layers below it over square cells. */
export function pixelate(options: PixelateOptions = {}): PixelateLayer {
  return createGpuLayer(gpuEffect, options);
}
