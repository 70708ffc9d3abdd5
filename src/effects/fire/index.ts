import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { createGpuLayer, type GpuEffect } from '../common/gpu-effect.ts';
import { createFlamesRenderer, hasOverdraw } from './flames-gpu.ts';
import { type fireParams, schema } from './schema.ts';

export type FireOptions = Inputs<typeof fireParams>;
export type FireLayer = Layer<'fire', typeof fireParams>;

export const gpuEffect: GpuEffect<'fire', typeof fireParams> = {
  schema,
  getRendererFactory: () => createFlamesRenderer,
  loadExtended: ({ style, fuel }) => (style === 'flames' && fuel === 'bottom' ? undefined : import('./extended.ts')),
  hasOverdraw,
};

/** A layer of fire, already burning at time 0. */
export function fire(options: FireOptions = {}): FireLayer {
  return createGpuLayer(gpuEffect, options);
}
