import { integerSchema, numberSchema } from '../schema/animated.ts';
import {
  arraySchema,
  constantNumberSchema,
  enumSchema,
  objectSchema,
  optional,
  stringSchema,
  withDefault,
} from '../schema/primitives.ts';
import {
  type InputOf,
  type Inputs,
  isRecord,
  type ObjectSchema,
  type ParamSchema,
  throwValidationError,
  type Values,
  validateObject,
} from '../schema/validation.ts';

export const MAX_OUTLINE_POINT_COUNT = 10_000;

/** The limit of lengths, and of positions beyond the canvas's edges, in multiples of the canvas's size. */
export const MAX_EXTENT = 10;

/** The limit of a box's sides and an outline's size. It lets a shape span a canvas as thin as a navigation bar. */
export const MAX_SPAN = 100;

const MAX_SELECTOR_LENGTH = 1000;
const MIN_VIEW_BOX_SIDE = 1e-6;
const MAX_INTERNED_COUNT = 64;

/** Which parts of overlapping rings are inside, as in SVG. */
export const fillRule = withDefault(enumSchema(['nonzero', 'evenodd']), 'nonzero');

const coordinate = constantNumberSchema(-1e9, 1e9);

const outlineParams = {
  /** Closed rings, each a flat list x, y, x, y, … in any units, with y downward. */
  rings: arraySchema(arraySchema(coordinate, 6, 2 * MAX_OUTLINE_POINT_COUNT), 1, MAX_OUTLINE_POINT_COUNT),
  fillRule,
  /** The x, y, width and height of the rectangle that a shape's position and `size` refer to. Defaults to the bounds. */
  viewBox: optional(arraySchema(coordinate, 4, 4)),
};

/** An arbitrary polygonal shape, as plain data. */
export type Outline = Omit<Values<typeof outlineParams>, 'viewBox'> & { readonly viewBox?: readonly number[] };

const validatedOutlines = new WeakSet<object>();
const internedOutlines = new Map<string, Outline>();

/** Interns outlines: equal inputs return the same object, so that its distance field is built once. */
export function validateOutline(input: unknown, path: string): Outline {
  if (validatedOutlines.has(input as object)) return input as Outline;
  const rings = (input as Partial<Outline>).rings;
  const pointCount = Array.isArray(rings) ? rings.reduce((sum, ring) => sum + (ring?.length ?? 0) / 2, 0) : 0;
  if (pointCount > MAX_OUTLINE_POINT_COUNT)
    throwValidationError(`${path}.rings`, `at most ${MAX_OUTLINE_POINT_COUNT} points in total`, pointCount);
  const validated = objectSchema(outlineParams).validate(input, path);
  const oddLengthIndex = validated.rings.findIndex((ring) => ring.length % 2);
  if (oddLengthIndex >= 0)
    throwValidationError(`${path}.rings[${oddLengthIndex}]`, 'pairs of x and y', validated.rings[oddLengthIndex]);
  const { viewBox } = validated;
  if (viewBox && Math.min(viewBox[2], viewBox[3]) < MIN_VIEW_BOX_SIDE)
    throwValidationError(`${path}.viewBox`, `at least ${MIN_VIEW_BOX_SIDE} in width and height`, String(viewBox));

  const key = JSON.stringify(validated);
  const outline = internedOutlines.get(key) ?? validated;
  if (internedOutlines.size > MAX_INTERNED_COUNT) internedOutlines.clear();
  internedOutlines.set(key, outline);
  validatedOutlines.add(outline);
  return outline;
}

const outline: ParamSchema<Outline, Inputs<typeof outlineParams>> = {
  expected: 'an outline',
  validate: validateOutline,
};
const length = numberSchema(0, MAX_EXTENT);
const span = numberSchema(0, MAX_SPAN);

const cornerRadii = arraySchema(length, 4, 4);
const cornerRadius: ParamSchema<number | readonly number[], InputOf<typeof length> | InputOf<typeof cornerRadii>> = {
  ...length,
  validate: (input, path) => (Array.isArray(input) ? cornerRadii : length).validate(input, path),
};

const commonParams = {
  x: withDefault(numberSchema(-MAX_EXTENT, 1 + MAX_EXTENT), 0.5),
  y: withDefault(numberSchema(-MAX_EXTENT, 1 + MAX_EXTENT), 0.5),
  rotation: withDefault(numberSchema(-36000, 36000), 0),
  stroke: optional(length),
};

/** Lengths are fractions of the canvas's shorter side. */
export const shapeParams = {
  circle: { shape: withDefault(enumSchema(['circle']), 'circle'), ...commonParams, radius: withDefault(length, 0.1) },
  bar: {
    shape: enumSchema(['bar']),
    ...commonParams,
    radius: withDefault(length, 0.03),
    length: optional(length),
  },
  box: {
    shape: enumSchema(['box']),
    ...commonParams,
    width: withDefault(span, 0.2),
    height: withDefault(span, 0.2),
    cornerRadius: optional(cornerRadius),
  },
  star: {
    shape: enumSchema(['star']),
    ...commonParams,
    radius: withDefault(length, 0.15),
    points: withDefault(integerSchema(3, 64), 5),
    inner: withDefault(numberSchema(0.05, 1), 0.45),
  },
  polygon: {
    shape: enumSchema(['polygon']),
    ...commonParams,
    radius: withDefault(length, 0.1),
    sides: withDefault(integerSchema(3, 64), 6),
  },
  outline: {
    shape: outline,
    ...commonParams,
    size: withDefault(span, 0.8),
  },
};

const selector: ParamSchema<string> = {
  expected: 'a CSS selector',
  validate(input, path, resolve) {
    const text = stringSchema(MAX_SELECTOR_LENGTH).validate(input, path);
    if (!resolve) throw new TypeError(`${path} selects page elements, which only mount() can resolve`);
    return resolve(text, path, 'selector');
  },
};

const elementParams = {
  shape: enumSchema(['element']),
  selector,
  trace: withDefault(enumSchema(['box', 'text', 'image']), 'box'),
  stroke: commonParams.stroke,
};

/**
 * Stands for one shape per matching element. The player replaces it with boxes and outlines, so no renderer receives
 * it. Only `estimateCost` and the defaults of later parameters see it, typed as a `Shape`.
 */
export type ElementShape = Values<typeof elementParams>;

export function isElementShape(value: unknown): value is ElementShape {
  return isRecord(value) && value.shape === 'element';
}

type ShapeName = keyof typeof shapeParams;

/** A positioned shape, with the additional parameters in `Extra`. */
export type Shape<Extra extends ObjectSchema = Record<never, never>> = {
  [Name in ShapeName]: Values<(typeof shapeParams)[Name] & Extra>;
}[ShapeName];

/** Whether `shape` is a filled circle, which effects evaluate without a distance function. */
export function isDisc<Candidate extends Shape>(
  shape: Candidate,
): shape is Candidate & { shape: 'circle'; radius: number } {
  return shape.shape === 'circle' && shape.stroke === undefined;
}

/** A bare outline is centred on the canvas. */
type ShapeInput<Extra extends ObjectSchema> =
  | Outline
  | Inputs<typeof elementParams & Extra>
  | {
      [Name in ShapeName]: Inputs<(typeof shapeParams)[Name] & Extra>;
    }[ShapeName];

export function shapeSchema<Extra extends ObjectSchema>(extra: Extra): ParamSchema<Shape<Extra>, ShapeInput<Extra>> {
  const { outline: outlineShapeParams, ...namedShapeParams } = shapeParams;
  const paramsByName = new Map<unknown, ObjectSchema>(
    Object.entries({ ...namedShapeParams, element: elementParams }).map(([name, params]) => [
      name,
      { ...params, ...extra },
    ]),
  );
  const outlineAndExtraParams = { ...outlineShapeParams, ...extra };
  return {
    expected: 'a shape',
    validate(input, path, resolveColor) {
      if (!isRecord(input)) throwValidationError(path, 'an object such as { x, y, radius }', input);
      if ((input.shape ?? input) instanceof Promise)
        throw new TypeError(`${path} has a promise for a shape; await it first`);
      if ('rings' in input) return this.validate({ shape: input }, path, resolveColor);
      const params = isRecord(input.shape) ? outlineAndExtraParams : paramsByName.get(input.shape ?? 'circle');
      if (!params)
        throwValidationError(
          `${path}.shape`,
          `one of "${[...paramsByName.keys()].join('", "')}", or an outline`,
          input.shape,
        );
      return validateObject(params, input, path, resolveColor) as Shape<Extra>;
    },
  };
}
