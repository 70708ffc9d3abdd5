import { type GpuEffect, registerGpuEffect } from '../effects/common/gpu-effect.ts';

const builtInGpuEffects = import.meta.glob<GpuEffect>('../{effects,filters}/*/{index,extended}.ts', {
  eager: true,
  import: 'gpuEffect',
});

/** For synchronous renderers, which cannot load an effect on demand. */
export function registerBuiltInGpuEffects(): void {
  for (const effect of Object.values(builtInGpuEffects)) registerGpuEffect(effect);
}
