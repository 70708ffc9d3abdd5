import { evaluateLayer } from '../scene/evaluate.ts';
import type { Frame, FrameRequest } from '../scene/frame.ts';
import { type EffectSchema, effectSchemaRegistry } from '../scene/layer.ts';
import { type Scene, validateScene } from '../scene/validate.ts';
import { type ObjectSchema, throwValidationError, type Values } from '../schema/validation.ts';

/** Validates that `scene` is one layer of the given effect, and returns a function that evaluates its frames. */
export function createSingleLayerEvaluator<Params extends ObjectSchema>(
  scene: Scene,
  schema: EffectSchema<string, Params>,
): (request: FrameRequest) => Frame<Values<Params>> {
  effectSchemaRegistry.set(schema.name, schema as EffectSchema);
  const validated = validateScene(scene);
  const { layers } = validated;
  if (layers.length !== 1) throwValidationError('scene', `one layer of ${schema.name}`, layers);
  if (layers[0].effect !== schema.name) {
    throwValidationError('scene.effect', `"${schema.name}"`, layers[0].effect);
  }
  return (request) => evaluateLayer(layers[0], validated, request) as unknown as Frame<Values<Params>>;
}
