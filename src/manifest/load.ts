import { findGpuEffect, type GpuEffect, registerGpuEffect } from '../effects/common/gpu-effect.ts';
import type { ValidatedLayer } from '../scene/layer.ts';
import { isRecord } from '../schema/validation.ts';

const loadersByPath = import.meta.glob<GpuEffect>('../{effects,filters}/*/index.ts', { import: 'gpuEffect' });

const loaders = new Map(Object.entries(loadersByPath).map(([path, load]) => [path.split('/').at(-2), load]));

/** The layers of an unvalidated scene, including those in groups. A set visits each once, even in cyclic input. */
export function collectLayers(scene: unknown): Record<string, unknown>[] {
  const items = new Set([scene].flat().filter(isRecord));
  for (const { layers } of items) for (const child of [layers].flat().filter(isRecord)) items.add(child);
  return [...items].filter((item) => 'effect' in item);
}

/** Loads and registers the built-in effects that `scene` names. Validation reports any error in the scene. */
export async function loadGpuEffects(scene: unknown): Promise<void> {
  const missingNames = collectLayers(scene)
    .filter((layer) => !findGpuEffect(layer as ValidatedLayer))
    .map((layer) => layer.effect as string);
  // For an unknown name, all effects are loaded so that the validation error lists them.
  const names = missingNames.every((name) => loaders.has(name)) ? missingNames : [...loaders.keys()];
  const effects = await Promise.all(names.map((name) => loaders.get(name)?.()));
  for (const effect of effects) registerGpuEffect(effect as GpuEffect);
}
