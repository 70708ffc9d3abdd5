import type { Layer } from '../../scene/layer.ts';
import { getValueRange } from '../../schema/animated.ts';
import type { Inputs } from '../../schema/validation.ts';
import { isDisc } from '../../shapes/schema.ts';
import { createGpuLayer, type GpuEffect } from '../common/gpu-effect.ts';
import { MIN_SORTED_SOURCE_COUNT } from './field-gpu.ts';
import { FLAT_LOOK, GLOSSY_LOOK } from './looks/basic-gpu.ts';
import { type MetaballsParams, type metaballsParams, schema } from './schema.ts';
import { createRendererFactory } from './shading-gpu.ts';

export type MetaballsOptions = Inputs<typeof metaballsParams>;
export type MetaballsLayer = Layer<'metaballs', typeof metaballsParams>;

const createFlatRenderer = createRendererFactory(FLAT_LOOK);
const createGlossyRenderer = createRendererFactory(GLOSSY_LOOK);

/** Whether a layer has a default look, the default motion and a moderate number of filled circles. */
function isBasicLayer({ look, motion, count, sources = [] }: MetaballsParams): boolean {
  const hasShapes = Array.isArray(sources) && !sources.every(isDisc);
  const sourceCount = getValueRange(count)[1] + ('x' in sources ? sources.x : sources).length;
  return (
    (look === 'flat' || look === 'glossy') && motion === 'drift' && !hasShapes && sourceCount < MIN_SORTED_SOURCE_COUNT
  );
}

export const gpuEffect: GpuEffect<'metaballs', typeof metaballsParams> = {
  schema,
  getRendererFactory: ({ look }) => (look === 'flat' ? createFlatRenderer : createGlossyRenderer),
  loadExtended: (layer) => (isBasicLayer(layer) ? undefined : import('./extended.ts')),
};

/** A layer of shapes that merge like a liquid. */
export function metaballs(options: MetaballsOptions = {}): MetaballsLayer {
  return createGpuLayer(gpuEffect, options);
}
