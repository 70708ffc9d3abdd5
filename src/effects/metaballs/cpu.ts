import type { CpuEffect } from '../common/cpu-effect.ts';
import { type metaballsParams, schema } from './schema.ts';
import { createMetaballsRenderer } from './shading-cpu.ts';

export const cpuEffect: CpuEffect<typeof metaballsParams> = {
  schema,
  getRendererFactory: () => createMetaballsRenderer,
};
