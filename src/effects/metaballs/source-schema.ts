import { colorSchema, numberSchema } from '../../schema/animated.ts';
import { arraySchema, constantNumberSchema, optional, withDefault } from '../../schema/primitives.ts';
import {
  type InputOf,
  type Inputs,
  isRecord,
  type ParamSchema,
  throwValidationError,
  type Values,
  validateObject,
} from '../../schema/validation.ts';
import { isDisc, MAX_EXTENT, shapeSchema } from '../../shapes/schema.ts';

export const MAX_SOURCE_COUNT = 100_000;

/** Shapes other than circles are far slower per pixel, and each distinct outline needs a distance field. */
const MAX_SHAPE_COUNT = 10_000;
const MAX_OUTLINE_COUNT = 64;

const MAX_CHARGE = 1000;

export const power = numberSchema(2, 16);

/** What a source has besides its shape and position. */
export const sourceParams = {
  /** Multiplies its field. A negative charge subtracts, and has a fill of its own. */
  charge: withDefault(numberSchema(-MAX_CHARGE, MAX_CHARGE), 1),
  /** How steeply its field falls off: the higher, the closer it must come to merge. By default the layer's. */
  power: optional(power),
  color: optional(colorSchema()),
};

const source = shapeSchema(sourceParams);

export type Source = ReturnType<typeof source.validate>;

/** `perCircle` numbers for each circle. They are copied, so that the caller can keep modifying its array. */
function columnSchema(min: number, max: number, perCircle = 1): ParamSchema<Float32Array, ArrayLike<number>> {
  const item = constantNumberSchema(min, max);
  const expected = `an array of ${perCircle} for each circle`;
  return {
    expected,
    validate(input, path, _resolveColor, siblings) {
      if (!Array.isArray(input) && !ArrayBuffer.isView(input))
        throwValidationError(path, `a typed or plain array of numbers`, input);
      const values = input as ArrayLike<number>;
      if (!siblings?.x && values.length > MAX_SOURCE_COUNT)
        throwValidationError(`${path}.length`, `at most ${MAX_SOURCE_COUNT}`, values.length);
      const length = perCircle * ((siblings?.x as Float32Array | undefined) ?? values).length;
      if (values.length !== length) throwValidationError(`${path}.length`, `${length}, to match x`, values.length);
      const copy = new Float32Array(length);
      for (let i = 0; i < length; i++) {
        const value = values[i];
        if (!(typeof value === 'number' && value >= min && value <= max)) item.validate(value, `${path}[${i}]`);
        copy[i] = value;
      }
      return copy;
    },
  };
}

function columnOrNumberSchema(
  min: number,
  max: number,
): ParamSchema<Float32Array | number, ArrayLike<number> | InputOf<typeof power>> {
  const [perCircleSchema, uniformSchema] = [columnSchema(min, max), numberSchema(min, max)];
  return {
    expected: uniformSchema.expected,
    validate: (input, ...rest) =>
      (Array.isArray(input) || ArrayBuffer.isView(input) ? perCircleSchema : uniformSchema).validate(input, ...rest),
  };
}

const circleColumns = {
  x: columnSchema(-MAX_EXTENT, 1 + MAX_EXTENT),
  y: columnSchema(-MAX_EXTENT, 1 + MAX_EXTENT),
  radius: columnOrNumberSchema(0, MAX_EXTENT),
  charge: withDefault(columnOrNumberSchema(-MAX_CHARGE, MAX_CHARGE), 1),
  /** Red, green, blue and alpha from 0 to 255 for each circle, as in `ImageData`. */
  color: optional(columnSchema(0, 255, 4)),
};

export type CircleColumns = Values<typeof circleColumns>;

const sourceList = arraySchema(source, 0, MAX_SOURCE_COUNT);

export const sources: ParamSchema<
  readonly Source[] | CircleColumns,
  InputOf<typeof sourceList> | Inputs<typeof circleColumns>
> = {
  expected: `${sourceList.expected}, or { x, y, radius } with an array for each`,
  validate(input, path, resolveColor, siblings) {
    if (isRecord(input) && !ArrayBuffer.isView(input)) return validateObject(circleColumns, input, path, resolveColor);
    if (!Array.isArray(input)) throwValidationError(path, this.expected, input);
    const validated = sourceList.validate(input, path, resolveColor, siblings);
    const shapes = validated.filter((entry) => !isDisc(entry)).map((entry) => entry.shape);
    if (shapes.length > MAX_SHAPE_COUNT)
      throwValidationError(path, `at most ${MAX_SHAPE_COUNT} shapes besides its circles`, shapes.length);
    const outlines = new Set(shapes.filter(isRecord)).size;
    if (outlines > MAX_OUTLINE_COUNT)
      throwValidationError(path, `made of at most ${MAX_OUTLINE_COUNT} different outlines`, outlines);
    return validated;
  },
};
