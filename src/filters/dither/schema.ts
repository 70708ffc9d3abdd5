import { getPaletteColors } from '../../color/palettes.ts';
import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { getValueRange, integerSchema, numberSchema, paletteSchema } from '../../schema/animated.ts';
import { optional, withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';
import { getCellSize } from '../common/cells.ts';

const MAX_COLOR_COUNT = 256;

const ditherPaletteSchema = paletteSchema(MAX_COLOR_COUNT);

export const ditherParams = {
  ...layerParams,
  /** The only colours in the output, at most 256. By default each channel is reduced to `levels` values. */
  palette: optional(ditherPaletteSchema),
  /** The number of values in each channel, if there is no `palette`. */
  levels: withDefault(integerSchema(2, 64), 4),
  /** The side of a cell, as a fraction of the canvas's shorter side. It is rounded to whole pixels. */
  size: withDefault(numberSchema(0, 0.2), 0.004),
};

export type DitherParams = Values<typeof ditherParams>;

export const schema: EffectSchema<'dither', typeof ditherParams> = {
  name: 'dither',
  params: ditherParams,
  isFilter: true,
  isStatic: () => true,
  getBackdropDownscale: ({ size }, width, height) => getCellSize(size, width, height),
  estimateCost: ({ palette, size }) =>
    3 + (palette ? getPaletteColors(palette).length / Math.max(1, (1080 * getValueRange(size)[0]) ** 2) : 0),
};
