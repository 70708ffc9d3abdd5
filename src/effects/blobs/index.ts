import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { createGpuLayer, type GpuEffect } from '../common/gpu-effect.ts';
import { createBlobsRenderer, needsSplitField } from './march-gpu.ts';
import { type blobsParams, schema } from './schema.ts';

export type BlobsOptions = Inputs<typeof blobsParams>;
export type BlobsLayer = Layer<'blobs', typeof blobsParams>;

export const gpuEffect: GpuEffect<'blobs', typeof blobsParams> = {
  schema,
  getRendererFactory: () => createBlobsRenderer,
  loadExtended: (layer) => (needsSplitField(layer) ? import('./extended.ts') : undefined),
};

/** A layer of liquid spheres that merge in three dimensions. */
export function blobs(options: BlobsOptions = {}): BlobsLayer {
  return createGpuLayer(gpuEffect, options);
}
