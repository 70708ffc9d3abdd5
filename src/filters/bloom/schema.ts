import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { numberSchema } from '../../schema/animated.ts';
import { withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';

export const bloomParams = {
  ...layerParams,
  /** Multiplies the light that is added. */
  intensity: withDefault(numberSchema(0, 8), 1.2),
  /** The standard deviation of the middle of its three Gaussians, as a fraction of the canvas's shorter side. */
  radius: withDefault(numberSchema(0.01, 0.5), 0.05),
  /** The brightness, from 0 to 1, at which a colour starts to glow. */
  threshold: withDefault(numberSchema(0, 1), 0.4),
};

export type BloomParams = Values<typeof bloomParams>;

export const schema: EffectSchema<'bloom', typeof bloomParams> = {
  name: 'bloom',
  params: bloomParams,
  isFilter: true,
  isStatic: () => true,
  estimateCost: () => 6,
};
