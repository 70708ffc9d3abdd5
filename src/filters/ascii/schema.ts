import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { colorSchema, numberSchema } from '../../schema/animated.ts';
import { optional, withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';
import { getAsciiLayout } from './layout.ts';

export const asciiParams = {
  ...layerParams,
  /** The height of a character cell, as a fraction of the canvas's shorter side. */
  size: withDefault(numberSchema(0.004, 0.25), 0.024),
  /** The colour of the characters. By default each takes its colour from the layers below. */
  color: optional(colorSchema()),
  /** The colour behind the characters. May be `transparent`. On a light one, dark input gets dense characters. */
  background: withDefault(colorSchema(), '#000'),
};

export type AsciiParams = Values<typeof asciiParams>;

export const schema: EffectSchema<'ascii', typeof asciiParams> = {
  name: 'ascii',
  params: asciiParams,
  isFilter: true,
  isStatic: () => true,
  getBackdropDownscale: ({ size }, width, height) => getAsciiLayout(size, width, height).downscale,
  estimateCost: () => 4,
};
