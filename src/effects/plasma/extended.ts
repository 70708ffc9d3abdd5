import type { GpuEffect } from '../common/gpu-effect.ts';
import { createFilamentsRenderer } from './filaments-gpu.ts';
import { createFormulaRenderer } from './formula-gpu.ts';
import { createMeshRenderer } from './mesh-gpu.ts';
import { type plasmaParams, schema } from './schema.ts';
import { createWavesRenderer } from './waves-gpu.ts';

const RENDERER_FACTORIES = {
  waves: createWavesRenderer,
  mesh: createMeshRenderer,
  filaments: createFilamentsRenderer,
  smooth: createFormulaRenderer,
  classic: createFormulaRenderer,
};

export const gpuEffect: GpuEffect<'plasma', typeof plasmaParams> = {
  schema,
  getRendererFactory: ({ style }) => RENDERER_FACTORIES[style],
};
