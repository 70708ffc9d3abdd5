import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { colorSchema, integerSchema, numberSchema, paletteSchema } from '../../schema/animated.ts';
import { arraySchema, enumSchema, objectSchema, optional, withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';
import { estimateBlobsCost } from './cost.ts';

const MAX_SPHERE_COUNT = 1000;

const coordinate = withDefault(numberSchema(-1, 2), 0.5);

export const blobParams = {
  /** In the unit cube, from the left. */
  x: coordinate,
  /** From the top. */
  y: coordinate,
  /** From the front. */
  z: coordinate,
  /** As a fraction of the cube's side. */
  radius: withDefault(numberSchema(0, 1), 0.1),
  /** Multiplies its field. A negative charge subtracts from the others. */
  charge: withDefault(numberSchema(-10, 10), 1),
  /** By default the layer's. */
  color: optional(colorSchema()),
};

export const blobsParams = {
  ...layerParams,
  /** Spheres at given positions. */
  sources: optional(arraySchema(objectSchema(blobParams), 0, MAX_SPHERE_COUNT)),
  /** The number of moving spheres. They are added to any `sources`. */
  count: withDefault(integerSchema(0, MAX_SPHERE_COUNT), (siblings) => (siblings.sources ? 0 : 16)),
  /** How the moving spheres move. */
  motion: withDefault(enumSchema(['drift', 'orbit', 'lava']), 'drift'),
  /** The region of the moving spheres: the whole canvas, or the unit cube. */
  bounds: withDefault(enumSchema(['canvas', 'cube']), 'canvas'),
  /** Multiplies the radius of the moving spheres. */
  size: withDefault(numberSchema(0, 2), 1),
  /** The colour of spheres that have none of their own. Without it they take theirs from `palette`. */
  color: optional(colorSchema()),
  /** The colours of the spheres. */
  palette: withDefault(paletteSchema(), 'neon'),
  /** May be `transparent`. */
  background: withDefault(colorSchema(), '#0d0a21'),
  /** From 0, a coloured liquid, to 1, a mirror. */
  metal: withDefault(numberSchema(0, 1), 0),
  /** The strength of the emission. */
  glow: withDefault(numberSchema(0, 1), 0),
  /** Degrees that the camera has orbited the cube, to the right. */
  yaw: withDefault(numberSchema(-36000, 36000), 0),
  /** Degrees that the camera is elevated above the cube. */
  pitch: withDefault(numberSchema(-90, 90), 0),
  /** At 1, the centre plane of the cube spans the canvas's shorter side. */
  zoom: withDefault(numberSchema(0.2, 5), 1),
};

export type BlobsParams = Values<typeof blobsParams>;

export const schema: EffectSchema<'blobs', typeof blobsParams> = {
  name: 'blobs',
  params: blobsParams,
  isScalable: () => true,
  estimateCost: estimateBlobsCost,
  isStatic: ({ count }) => count === 0,
};
