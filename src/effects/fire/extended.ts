import type { GpuEffect, GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import { createCellsRenderer } from './cells-gpu.ts';
import { createDistanceMapRenderer } from './distance-map-gpu.ts';
import { createFlamesRenderer, hasOverdraw } from './flames-gpu.ts';
import { type FireParams, type fireParams, schema } from './schema.ts';
import { ShapeGeometry } from './shape-geometry.ts';

const createShapeFlamesRenderer: GpuLayerRendererFactory<FireParams> = (resources) =>
  createFlamesRenderer(resources, {
    geometry: new ShapeGeometry(),
    drawFuelMap: createDistanceMapRenderer(resources),
    drawCoverageMap: createDistanceMapRenderer(resources),
  });

export const gpuEffect: GpuEffect<'fire', typeof fireParams> = {
  schema,
  hasOverdraw,
  getRendererFactory({ style, fuel }) {
    if (style !== 'flames') return createCellsRenderer;
    return fuel === 'bottom' ? createFlamesRenderer : createShapeFlamesRenderer;
  },
};
