import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { colorSchema, integerSchema, numberSchema, paletteSchema } from '../../schema/animated.ts';
import { arraySchema, enumSchema, optional, withDefault } from '../../schema/primitives.ts';
import { throwValidationError, type Values } from '../../schema/validation.ts';
import { estimateMetaballsCost } from './cost.ts';
import { MAX_SOURCE_COUNT, power, sources } from './source-schema.ts';

/** The looks that light a curved surface over the silhouette. */
export const SURFACE_LOOKS = ['glossy', 'chrome', 'glass'] as const;
export const LOOKS = ['flat', 'outline', 'contours', 'glow', ...SURFACE_LOOKS] as const;

export type LookName = (typeof LOOKS)[number];

/** Above this `count` the circles are too small to show lighting, so the default look is `flat`. */
const MAX_DEFAULT_GLOSSY_COUNT = 500;

const areaBounds = arraySchema(numberSchema(-1, 2), 4, 4);
const area: typeof areaBounds = {
  expected: 'a left, top, right and bottom from -1 to 2, with left < right and top < bottom',
  metadata: areaBounds.metadata,
  validate(input, path) {
    const bounds = areaBounds.validate(input, path);
    // Both comparisons are false for a track.
    const isEmpty = bounds[0] >= bounds[2] || bounds[1] >= bounds[3];
    return isEmpty ? throwValidationError(path, area.expected, String(bounds)) : bounds;
  },
};

const fraction = numberSchema(0, 1);

/** Each parameter is described in `help.ts`. */
export const metaballsParams = {
  ...layerParams,
  sources: optional(sources),
  count: withDefault(integerSchema(0, MAX_SOURCE_COUNT), (siblings) => (siblings.sources ? 0 : 14)),
  motion: withDefault(enumSchema(['drift', 'orbit', 'lava', 'drip', 'flame']), 'drift'),
  size: withDefault(numberSchema(0, 4), 1),
  area: withDefault(area, [0, 0, 1, 1]),
  power: withDefault(power, 2),
  look: withDefault(enumSchema(LOOKS), ({ sources, count }) =>
    sources || count === 0 || (count as number) > MAX_DEFAULT_GLOSSY_COUNT ? 'flat' : 'glossy',
  ),
  color: optional(colorSchema()),
  palette: withDefault(paletteSchema(), ({ look }) => (look === 'chrome' || look === 'glass' ? 'silver' : 'neon')),
  negativeColor: withDefault(colorSchema(), '#2ee6d6'),
  background: withDefault(colorSchema(), ({ look }) => (look === 'glass' ? 'transparent' : '#0d0a21')),
  border: optional(colorSchema()),
  negativeBorder: optional(colorSchema()),
  lineWidth: withDefault(numberSchema(0, 0.1), ({ look }) => (look === 'contours' ? 0.002 : 0.005)),
  shadow: withDefault(fraction, ({ look }) => (look === 'glass' ? 0.35 : 0)),
  refraction: withDefault(numberSchema(0, 4), 1),
  dispersion: withDefault(fraction, 0.3),
  frost: withDefault(fraction, 0),
};

export type MetaballsParams = Values<typeof metaballsParams>;

export const schema: EffectSchema<'metaballs', typeof metaballsParams> = {
  name: 'metaballs',
  params: metaballsParams,
  // The environment of `chrome` is animated.
  isStatic: ({ count, look }) => count === 0 && look !== 'chrome',
  isScalable: () => true,
  estimateCost: (layer) => estimateMetaballsCost(layer, (SURFACE_LOOKS as readonly string[]).includes(layer.look)),
  readsBackdrop: ({ look }) => look === 'glass',
};
