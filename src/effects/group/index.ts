import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { drawInput } from '../common/draw-input.ts';
import { createGpuLayer, type GpuEffect, type GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import { type groupParams, schema } from './schema.ts';

export type GroupOptions = Inputs<typeof groupParams>;
export type GroupLayer = Layer<'group', typeof groupParams>;

const createGroupRenderer: GpuLayerRendererFactory<unknown> = () => drawInput;

export const gpuEffect: GpuEffect<'group', typeof groupParams> = {
  schema,
  getRendererFactory: () => createGroupRenderer,
};

/** A layer that composites `layers` on transparency. Its opacity, blend mode and mask apply to the result. */
export function group(options: GroupOptions): GroupLayer {
  return createGpuLayer(gpuEffect, options);
}
