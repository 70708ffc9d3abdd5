import type { CpuEffect } from '../common/cpu-effect.ts';
import { createBlobsRenderer } from './march-cpu.ts';
import { type blobsParams, schema } from './schema.ts';

export const cpuEffect: CpuEffect<typeof blobsParams> = {
  schema,
  getRendererFactory: () => createBlobsRenderer,
};
