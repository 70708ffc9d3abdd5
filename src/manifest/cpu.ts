import type { CpuEffect } from '../effects/common/cpu-effect.ts';

const builtInCpuEffects = import.meta.glob<CpuEffect>('../{effects,filters}/*/cpu.ts', {
  eager: true,
  import: 'cpuEffect',
});

/** The CPU reference implementations, by effect name. */
export const cpuEffects: ReadonlyMap<string, CpuEffect> = new Map(
  Object.values(builtInCpuEffects).map((effect) => [effect.schema.name, effect]),
);
