import type { CpuEffect } from '../common/cpu-effect.ts';
import { createCellsRenderer } from './cells-cpu.ts';
import { createFlamesRenderer } from './flames-cpu.ts';
import { type fireParams, schema } from './schema.ts';

export const cpuEffect: CpuEffect<typeof fireParams> = {
  schema,
  getRendererFactory: ({ style }) => (style === 'flames' ? createFlamesRenderer : createCellsRenderer),
};
