import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { createGpuLayer, type GpuEffect } from '../common/gpu-effect.ts';
import { type plasmaParams, schema } from './schema.ts';
import { createWavesRenderer } from './waves-gpu.ts';

export type PlasmaOptions = Inputs<typeof plasmaParams>;
export type PlasmaLayer = Layer<'plasma', typeof plasmaParams>;

export const gpuEffect: GpuEffect<'plasma', typeof plasmaParams> = {
  schema,
  getRendererFactory: () => createWavesRenderer,
  loadExtended: ({ style }) => (style === 'waves' ? undefined : import('./extended.ts')),
};

/** A layer of flowing colour. */
export function plasma(options: PlasmaOptions = {}): PlasmaLayer {
  return createGpuLayer(gpuEffect, options);
}
