import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { numberSchema } from '../../schema/animated.ts';
import { withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';

export const pixelateParams = {
  ...layerParams,
  /** The side of a cell, as a fraction of the canvas's shorter side. */
  size: withDefault(numberSchema(0, 1), 0.025),
};

export type PixelateParams = Values<typeof pixelateParams>;

export const schema: EffectSchema<'pixelate', typeof pixelateParams> = {
  name: 'pixelate',
  params: pixelateParams,
  isFilter: true,
  isStatic: () => true,
  estimateCost: () => 3,
};
