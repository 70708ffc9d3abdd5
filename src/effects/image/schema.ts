import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { numberSchema } from '../../schema/animated.ts';
import { imageSchema } from '../../schema/image.ts';
import { enumSchema, optional, withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';
import { MAX_EXTENT } from '../../shapes/schema.ts';

const coordinate = withDefault(numberSchema(-MAX_EXTENT, 1 + MAX_EXTENT), 0.5);

export const imageParams = {
  ...layerParams,
  /** `{ width, height, data }` as in `ImageData`, or the result of `await loadImage()`. It is read once. */
  source: imageSchema,
  /** How the image is scaled to the canvas when `size` is omitted. */
  fit: withDefault(enumSchema(['cover', 'contain']), 'cover'),
  /** The centre, as a fraction of the canvas's width. */
  x: coordinate,
  /** The centre, as a fraction of the canvas's height, from the top. */
  y: coordinate,
  /** The image's longer side, as a fraction of the canvas's shorter side. It overrides `fit`. */
  size: optional(numberSchema(0, MAX_EXTENT)),
  /** Degrees clockwise. */
  rotation: withDefault(numberSchema(-36000, 36000), 0),
};

export type ImageParams = Values<typeof imageParams>;

export const schema: EffectSchema<'image', typeof imageParams> = {
  name: 'image',
  params: imageParams,
  isStatic: () => true,
  estimateCost: ({ source }) => 2 + (source.width * source.height) / 1e6,
};
