import type { CpuEffect } from '../common/cpu-effect.ts';
import { createFilamentsRenderer } from './filaments-cpu.ts';
import { createFormulaRenderer } from './formula-cpu.ts';
import { createMeshRenderer } from './mesh-cpu.ts';
import { type plasmaParams, schema } from './schema.ts';
import { createWavesRenderer } from './waves-cpu.ts';

const RENDERER_FACTORIES = {
  waves: createWavesRenderer,
  mesh: createMeshRenderer,
  filaments: createFilamentsRenderer,
  smooth: createFormulaRenderer,
  classic: createFormulaRenderer,
};

export const cpuEffect: CpuEffect<typeof plasmaParams> = {
  schema,
  getRendererFactory: ({ style }) => RENDERER_FACTORIES[style],
};
