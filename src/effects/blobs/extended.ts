import type { GpuEffect, GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import { createBlobsRenderer } from './march-gpu.ts';
import { type BlobsParams, type blobsParams, schema } from './schema.ts';
import { createSplitFieldBuilder } from './split-field-gpu.ts';

const createRenderer: GpuLayerRendererFactory<BlobsParams> = (resources) =>
  createBlobsRenderer(resources, createSplitFieldBuilder);

export const gpuEffect: GpuEffect<'blobs', typeof blobsParams> = { schema, getRendererFactory: () => createRenderer };
