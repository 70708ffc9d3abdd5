import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { colorSchema, numberSchema } from '../../schema/animated.ts';
import { optional, withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';

export const halftoneParams = {
  ...layerParams,
  /** The distance between dots, as a fraction of the canvas's shorter side. */
  size: withDefault(numberSchema(0.002, 0.5), 0.016),
  /** The rotation of the screen, in degrees clockwise. */
  angle: withDefault(numberSchema(-36000, 36000), 45),
  /** The colour of the ink. By default each dot takes its colour from the layers below. */
  color: optional(colorSchema()),
  /** The colour between the dots. May be `transparent`. */
  background: withDefault(colorSchema(), '#000'),
};

export type HalftoneParams = Values<typeof halftoneParams>;

export const schema: EffectSchema<'halftone', typeof halftoneParams> = {
  name: 'halftone',
  params: halftoneParams,
  isFilter: true,
  isStatic: () => true,
};
