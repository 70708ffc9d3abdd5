import { type EffectSchema, layerParams } from '../../scene/layer.ts';
import { colorSchema, getValueRange, integerSchema, numberSchema, paletteSchema } from '../../schema/animated.ts';
import { arraySchema, booleanSchema, enumSchema, optional, withDefault } from '../../schema/primitives.ts';
import { type InputOf, type ParamSchema, throwValidationError, type Values } from '../../schema/validation.ts';
import { type Shape, shapeSchema } from '../../shapes/schema.ts';

const MAX_FUEL_SHAPE_COUNT = 64;

/** 12 steps per second. At 60, `classic` exceeds the WCAG 2.3.1 flash threshold. */
const DEFAULT_CLASSIC_SPEED = 0.2;

const fuelShape = shapeSchema({});
const fuelShapes = arraySchema(fuelShape, 0, MAX_FUEL_SHAPE_COUNT);
const fuel: ParamSchema<
  'bottom' | readonly Shape[],
  'bottom' | InputOf<typeof fuelShape> | InputOf<typeof fuelShapes>
> = {
  expected: `"bottom", a shape, or ${fuelShapes.expected}`,
  validate(input, path, resolveColor, siblings) {
    if (input === 'bottom') return input;
    if (typeof input !== 'object') throwValidationError(path, this.expected, input);
    if (siblings?.style !== 'flames') throwValidationError(path, '"bottom" unless style is "flames"', input);
    if (Array.isArray(input)) return fuelShapes.validate(input, path, resolveColor);
    return Object.freeze([fuelShape.validate(input, path, resolveColor)]);
  },
};

/** Whether the validated `fuel` is a non-empty list of shapes that all satisfy `predicate`. */
function isEveryShape(fuel: unknown, predicate: (shape: Record<string, unknown>) => boolean): boolean {
  return Array.isArray(fuel) && fuel.length > 0 && fuel.every(predicate);
}

export const fireParams = {
  style: withDefault(enumSchema(['flames', 'classic', 'tongues']), 'flames'),
  ...layerParams,
  speed: withDefault(layerParams.speed, ({ style }) => (style === 'classic' ? DEFAULT_CLASSIC_SPEED : 1)),
  palette: withDefault(paletteSchema(), ({ style }) => (style === 'flames' ? 'ember' : 'red')),
  background: optional(colorSchema()),
  fuel: withDefault(fuel, 'bottom'),
  fuelColor: withDefault(optional(colorSchema()), ({ fuel }) =>
    isEveryShape(fuel, ({ shape }) => shape === 'circle') ? 'transparent' : undefined,
  ),
  cutout: withDefault(booleanSchema(), ({ fuel }) =>
    isEveryShape(fuel, ({ shape, trace, stroke }) => shape === 'element' && trace !== 'text' && stroke === undefined),
  ),
  height: withDefault(numberSchema(0.02, 2), (siblings) => (siblings.fuel === 'bottom' ? 0.7 : 0.3)),
  wind: withDefault(numberSchema(-1, 1), 0),
  turbulence: withDefault(numberSchema(0, 2), 1),
  intensity: withDefault(numberSchema(0, 2), 1),
  glow: withDefault(numberSchema(0, 2), 1),
  sparks: withDefault(numberSchema(0, 2), 1),
  smoke: withDefault(numberSchema(0, 2), 0),
  cellSize: optional(integerSchema(1, 256)),
  crisp: withDefault(booleanSchema(), false),
  margin: withDefault(integerSchema(0, 4096), 0),
  flicker: withDefault(numberSchema(0.1, 60), 2.5),
};

export type FireParams = Values<typeof fireParams>;

/** The cost of a first frame is that of the replay, which depends on the grid's size and on the shapes drawn into it. */
function estimateCost({ style, fuel, height }: FireParams): number {
  // Lower flames have smaller cells, and so more of them.
  const [minHeight] = getValueRange(height);
  if (fuel === 'bottom') return style === 'flames' ? Math.min(6 + 2.5 / minHeight, 30) : 7;
  let cost = Math.min(5 + 10 / minHeight, 60) + 2.5 * fuel.length;
  for (const shape of new Set(fuel.map(({ shape }) => shape))) {
    if (typeof shape === 'object') cost += 4 + shape.rings.flat().length / 300;
  }
  return cost;
}

export const schema: EffectSchema<'fire', typeof fireParams> = {
  name: 'fire',
  params: fireParams,
  isStatic: ({ style, intensity }) => style === 'flames' && intensity === 0,
  isScalable: ({ style }) => style === 'flames',
  estimateCost,
};
