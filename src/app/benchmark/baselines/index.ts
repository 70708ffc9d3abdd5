// Each effect as a direct port to the GPU would draw it: correct, and without any optimization.
import { createGpuLayer, type GpuLayerRendererFactory } from '../../../effects/common/gpu-effect.ts';
import { createTiledWavesRenderer } from '../../../effects/plasma/waves-gpu.ts';
import type { ResourceScope } from '../../../gl/resource-scope.ts';
import { getEffectSchema, type ValidatedLayer } from '../../../scene/layer.ts';
import type { LayerData } from '../../../scene/validate.ts';
import { createBlobsBaseline } from './blobs.ts';
import { createFireBaseline } from './fire.ts';
import { createMetaballsBaseline } from './metaballs.ts';

const FACTORIES: Record<string, GpuLayerRendererFactory<never>> = {
  // No tile is large enough, so the waves are summed at every pixel.
  plasma: (resources: ResourceScope) => createTiledWavesRenderer(resources, Infinity),
  fire: createFireBaseline,
  metaballs: createMetaballsBaseline,
  blobs: createBlobsBaseline,
};

/** Returns a layer with the parameters of `layer` that its effect's baseline draws. */
export function createBaselineLayer(layer: ValidatedLayer): LayerData {
  const { effect, ...params } = layer;
  const schema = { name: `${effect}-baseline`, params: getEffectSchema(layer).params };
  const factory = FACTORIES[effect] as GpuLayerRendererFactory<unknown>;
  return createGpuLayer({ schema, getRendererFactory: () => factory }, params);
}
