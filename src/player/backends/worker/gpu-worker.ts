import { defineEffect } from '../../../effects/custom/define-effect.ts';
import { getWebGl2, loseContext } from '../../../gl/canvas.ts';
import { registerBuiltInGpuEffects } from '../../../manifest/gpu.ts';
import { builtInSchemas } from '../../../manifest/schemas.ts';
import { createLayer, type EffectSchema, type ValidatedLayer } from '../../../scene/layer.ts';
import { createGpuBackend } from '../gpu.ts';
import type { LayerFactory } from './scene-codec.ts';
import { serveRenderLoops } from './server.ts';

/** Keyed by the whole definition, so that two definitions of one name coexist. */
const customEffects = new Map<string, (options: never) => unknown>();

const createWorkerLayer: LayerFactory = (fields, definition) => {
  if (!definition) {
    // In `effectSchemaRegistry`, a custom effect may have taken the name.
    const schema = builtInSchemas.find(({ name }) => name === fields.effect) as EffectSchema;
    return createLayer(schema, fields) as ValidatedLayer;
  }
  const key = JSON.stringify(definition);
  const createCustomLayer = customEffects.get(key) ?? defineEffect(definition);
  customEffects.set(key, createCustomLayer);
  return createCustomLayer(fields as never) as ValidatedLayer;
};

registerBuiltInGpuEffects();

const probeContext = getWebGl2(new OffscreenCanvas(1, 1), false);
if (probeContext) loseContext(probeContext);

serveRenderLoops(!!probeContext, createGpuBackend, createWorkerLayer);
