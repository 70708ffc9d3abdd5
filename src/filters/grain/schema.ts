import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { numberSchema } from '../../schema/animated.ts';
import { withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';

export const grainParams = {
  ...layerParams,
  /** The strength of the noise, which is greatest in the midtones. */
  amount: withDefault(numberSchema(0, 1), 0.2),
  /** The size of a grain, as a fraction of the canvas's shorter side. It is at least one pixel. */
  size: withDefault(numberSchema(0, 0.05), 0.001),
};

export type GrainParams = Values<typeof grainParams>;

export const schema: EffectSchema<'grain', typeof grainParams> = {
  name: 'grain',
  params: grainParams,
  isFilter: true,
  isStatic: ({ amount }) => amount === 0,
};
