import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { numberSchema } from '../../schema/animated.ts';
import { withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';

export const blurParams = {
  ...layerParams,
  /** The standard deviation, as a fraction of the canvas's shorter side. */
  radius: withDefault(numberSchema(0, 1), 0.02),
};

export type BlurParams = Values<typeof blurParams>;

export const schema: EffectSchema<'blur', typeof blurParams> = {
  name: 'blur',
  params: blurParams,
  isFilter: true,
  isStatic: () => true,
  estimateCost: () => 6,
};
