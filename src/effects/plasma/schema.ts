import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { colorSchema, integerSchema, numberSchema, paletteSchema } from '../../schema/animated.ts';
import { arraySchema, enumSchema, objectSchema, optional, withDefault } from '../../schema/primitives.ts';
import type { Values } from '../../schema/validation.ts';

/** The length of the point arrays in `shaders/plasma/mesh.glsl`. */
export const MAX_MESH_POINT_COUNT = 16;

const coordinate = withDefault(numberSchema(-1, 2), 0.5);

const offset = withDefault(numberSchema(-100, 100), 0);

export const meshPointParams = {
  /** A fraction of the canvas's width, from the left. */
  x: coordinate,
  /** A fraction of the canvas's height, from the top. */
  y: coordinate,
  /** Defaults to a colour of `palette`. */
  color: optional(colorSchema()),
  /** The relative area of the point's colour. */
  weight: withDefault(numberSchema(0, 10), 1),
};

export const plasmaParams = {
  ...layerParams,
  /** The algorithm. */
  style: withDefault(enumSchema(['waves', 'mesh', 'filaments', 'smooth', 'classic']), 'waves'),
  /** The size of the pattern: 2 is twice as large. */
  scale: withDefault(numberSchema(0.1, 20), 1),
  /** Degrees clockwise about the centre. */
  rotation: withDefault(numberSchema(-36000, 36000), 0),
  /** Translates the pattern to the right, in fractions of the canvas's shorter side. */
  offsetX: offset,
  /** Translates the pattern downward, in fractions of the canvas's shorter side. */
  offsetY: offset,
  /** The strength of the domain warp. */
  warp: withDefault(numberSchema(0, 2), ({ style }) => (style === 'smooth' || style === 'classic' ? 0 : 1)),
  /** For `waves`, `mesh` and `filaments`: the colours. */
  palette: withDefault(paletteSchema(), ({ style }) =>
    style === 'mesh' ? 'sunrise' : style === 'filaments' ? 'electric' : 'dusk',
  ),
  /** For `mesh`: colours at fixed positions, in place of one moving point per palette colour. */
  points: optional(arraySchema(objectSchema(meshPointParams), 1, MAX_MESH_POINT_COUNT)),
  /** For `filaments`: the number of threads at the electrode. */
  threads: withDefault(integerSchema(1, 48), 16),
  /** For `waves`: how many times the palette repeats between a trough and a crest. */
  bands: withDefault(numberSchema(0, 8), 1),
  /** For `waves` and `mesh`: the depth of the folds. 0 is a plain gradient. */
  folds: withDefault(numberSchema(0, 2), 1),
  /** For `classic` and `smooth`: the frequencies of red, green and blue. */
  coefficients: withDefault(arraySchema(numberSchema(-64, 64), 3, 3), [8, 7, 6]),
  /** For `classic` and `smooth`: the brightness, in levels per unit of the sum. */
  gain: withDefault(numberSchema(0, 1000), 100),
  /** For `classic` and `smooth`: the function in each of the formula's nine terms. */
  terms: withDefault(arraySchema(enumSchema(['sin', 'cos']), 9, 9), [
    'sin',
    'sin',
    'cos',
    'cos',
    'cos',
    'sin',
    'sin',
    'sin',
    'cos',
  ]),
  /** For `classic` and `smooth`: the side of a crisp cell, in canvas pixels. */
  cellSize: withDefault(integerSchema(1, 256), 1),
};

export type PlasmaParams = Values<typeof plasmaParams>;

export const schema: EffectSchema<'plasma', typeof plasmaParams> = {
  name: 'plasma',
  params: plasmaParams,
  isScalable: ({ cellSize }) => cellSize === 1,
};
