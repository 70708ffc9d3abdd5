import { timeSchema } from '../schema/animated.ts';
import { arraySchema, constantNumberSchema, optional } from '../schema/primitives.ts';
import {
  type CssColorResolver,
  isRecord,
  type ParamSchema,
  throwValidationError,
  validateObject,
} from '../schema/validation.ts';
import {
  createLayer,
  effectSchemaRegistry,
  findEffectSchema,
  flattenLayers,
  getEffectSchema,
  hasMask,
  isValidatedLayer,
  type ValidatedLayer,
} from './layer.ts';

/** A layer, or its data after JSON or `postMessage` serialization. Omitted parameters take their defaults. */
export interface LayerData {
  readonly effect: string;
}

/** A layer, a list of layers from bottom to top, or layers that loop every `duration` seconds. */
export type Scene =
  LayerData | readonly LayerData[] | { readonly layers: readonly LayerData[]; readonly duration?: number };

export interface ValidatedScene {
  readonly layers: readonly ValidatedLayer[];
  readonly duration?: number;
}

/** In one list, and in a whole scene including groups and their contents. */
const MAX_LAYER_COUNT = 32;
export const MAX_TOTAL_LAYER_COUNT = 64;

/** In the units of `EffectSchema.estimateCost`. */
export const MAX_SCENE_COST = 400;

const layerSchema: ParamSchema<ValidatedLayer, LayerData> = {
  expected: 'a layer',
  validate(input, path, resolveColor) {
    if (!isRecord(input) || !('effect' in input))
      throwValidationError(path, 'a layer, such as plasma() returns', input);
    if (isValidatedLayer(input)) return input;
    const schema = findEffectSchema(input);
    if (!schema) {
      const names = [...effectSchemaRegistry.keys()].join(', ');
      const expected = `a known effect (${names}; an effect is known once its function has been called)`;
      throwValidationError(`${path}.effect`, expected, input.effect);
    }
    return createLayer(schema, input, resolveColor, path === 'scene' ? schema.name : path) as ValidatedLayer;
  },
};

export const layerListSchema = arraySchema(layerSchema, 0, MAX_LAYER_COUNT);

const sceneParams = { layers: layerListSchema, duration: optional(constantNumberSchema(0.01, 86400)) };

/** A mask adds a program variant, a coverage texture, a draw call per shape, and a distance field per outline. */
function estimateLayerCost(layer: ValidatedLayer): number {
  let cost = getEffectSchema(layer).estimateCost?.(layer) ?? 1;
  if (!layer.mask || !hasMask(layer)) return cost;
  for (const shape of new Set(layer.mask.map(({ shape }) => shape))) {
    if (typeof shape === 'object') cost += shape.rings.reduce((sum, ring) => sum + ring.length / 500, 2);
  }
  return cost + 6 + layer.mask.length;
}

function assertWithinLimits(scene: ValidatedScene): void {
  const layers = flattenLayers(scene.layers);
  if (layers.length > MAX_TOTAL_LAYER_COUNT) {
    throwValidationError('scene', `at most ${MAX_TOTAL_LAYER_COUNT} layers, including those in groups`, layers.length);
  }
  const costs = layers.map(estimateLayerCost);
  const totalCost = costs.reduce((sum, cost) => sum + cost, 0);
  if (totalCost <= MAX_SCENE_COST) return;
  const maxCost = Math.max(...costs);
  throw new RangeError(
    `The scene's estimated cost is ${Math.ceil(totalCost)}, but the limit is ${MAX_SCENE_COST} (100,000 metaballs cost 100). ` +
      `Its most expensive layer, ${layers[costs.indexOf(maxCost)].effect}, costs ${Math.ceil(maxCost)}; use fewer or smaller shapes, or fewer layers.`,
  );
}

function validateSceneForm(scene: Scene, resolveColor?: CssColorResolver): ValidatedScene {
  if (isRecord(scene) && 'layers' in scene && !('effect' in scene)) {
    return validateObject(sceneParams, scene, 'scene', resolveColor);
  }
  if (Array.isArray(scene)) return { layers: layerListSchema.validate(scene, 'scene', resolveColor) };
  return { layers: [layerSchema.validate(scene, 'scene', resolveColor)] };
}

/** Normalizes any form of scene. Throws if a parameter is invalid or the scene exceeds a limit. */
export function validateScene(scene: Scene, resolveColor?: CssColorResolver): ValidatedScene {
  const validated = validateSceneForm(scene, resolveColor);
  assertWithinLimits(validated);
  return validated;
}

export function validateTime(seconds: number): number {
  return timeSchema.validate(seconds, 'time');
}
