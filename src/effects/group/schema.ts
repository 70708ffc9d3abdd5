import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { layerListSchema, MAX_TOTAL_LAYER_COUNT } from '../../scene/validate.ts';
import { throwValidationError } from '../../schema/validation.ts';

const MAX_GROUP_DEPTH = 8;

/** Walks the unvalidated tree level by level, so that cyclic or exponentially large input is rejected at once. */
function assertTreeWithinLimits(layers: unknown, path: string): void {
  let level = [layers].flat() as ({ layers?: unknown } | undefined)[];
  for (let depth = 1, layerCount = level.length; level.length > 0; depth++, layerCount += level.length) {
    if (layerCount > MAX_TOTAL_LAYER_COUNT) {
      throwValidationError(path, `at most ${MAX_TOTAL_LAYER_COUNT} layers, including those in groups`, layerCount);
    }
    if (depth > MAX_GROUP_DEPTH) throwValidationError(path, `nested at most ${MAX_GROUP_DEPTH} groups deep`, depth);
    level = level.flatMap((layer) => layer?.layers ?? []) as typeof level;
  }
}

const childrenSchema: typeof layerListSchema = {
  expected: layerListSchema.expected,
  validate(input, path, ...context) {
    assertTreeWithinLimits(input, path);
    return layerListSchema.validate(input, path, ...context);
  },
};

export const groupParams = {
  ...layerParams,
  /** From bottom to top. They are composited on transparency, so a filter among them reads only them. */
  layers: childrenSchema,
};

export const schema: EffectSchema<'group', typeof groupParams> = {
  name: 'group',
  params: groupParams,
  getChildren: ({ layers }) => layers,
  estimateCost: () => 2,
};
