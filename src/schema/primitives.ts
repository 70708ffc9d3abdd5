import { parseColor, requiresComputedStyle } from '../color/css.ts';
import { clamp } from '../util/scalar.ts';
import {
  type Inputs,
  type ObjectSchema,
  type ParamMetadata,
  type ParamSchema,
  throwValidationError,
  type Values,
  validateObject,
} from './validation.ts';

export function predicateSchema<Value>(
  expected: string,
  accepts: (input: unknown) => boolean,
  metadata?: ParamMetadata,
): ParamSchema<Value> {
  return {
    expected,
    metadata,
    validate: (input, path) => (accepts(input) ? (input as Value) : throwValidationError(path, expected, input)),
  };
}

function isWithin(input: unknown, min: number, max: number): boolean {
  return typeof input === 'number' && input >= min && input <= max;
}

let isClamping = false;

/** Calls `validate`, during which number schemas at any depth clamp and round a finite input instead of rejecting it. */
export function runWithClamping<Result>(validate: () => Result): Result {
  isClamping = true;
  try {
    return validate();
  } finally {
    isClamping = false;
  }
}

function rangeSchema(kind: 'number' | 'integer', min: number, max: number): ParamSchema<number> {
  const isInteger = kind === 'integer';
  const expected = `a ${isInteger ? 'whole ' : ''}number from ${min} to ${max}`;
  return {
    expected,
    metadata: { kind, min, max },
    validate(input, path) {
      if (isWithin(input, min, max) && (!isInteger || Number.isInteger(input))) return input as number;
      if (!isClamping || !Number.isFinite(input)) throwValidationError(path, expected, input);
      return clamp(isInteger ? Math.round(input as number) : (input as number), min, max);
    },
  };
}

export function constantNumberSchema(min: number, max: number): ParamSchema<number> {
  return rangeSchema('number', min, max);
}

export function constantIntegerSchema(min: number, max: number): ParamSchema<number> {
  return rangeSchema('integer', min, max);
}

export function constantColorSchema(): ParamSchema<string> {
  const expected = 'a CSS colour';
  return {
    expected,
    metadata: { kind: 'color' },
    validate(input, path, resolveColor) {
      if (typeof input === 'string' && parseColor(input)) return input;
      if (typeof input !== 'string' || !requiresComputedStyle(input)) throwValidationError(path, expected, input);
      return (
        resolveColor?.(input, path) ?? throwValidationError(path, 'a plain CSS colour anywhere but in mount()', input)
      );
    },
  };
}

export function booleanSchema(): ParamSchema<boolean> {
  return predicateSchema('true or false', (input) => typeof input === 'boolean', { kind: 'flag' });
}

export function stringSchema(maxLength: number): ParamSchema<string> {
  const accepts = (input: unknown): boolean => typeof input === 'string' && input.length <= maxLength;
  return predicateSchema(`text of at most ${maxLength} characters`, accepts);
}

export function enumSchema<const Name extends string>(names: readonly Name[]): ParamSchema<Name> {
  const accepts = (input: unknown): boolean => names.includes(input as Name);
  return predicateSchema(`one of "${names.join('", "')}"`, accepts, { kind: 'choice', names });
}

export function arraySchema<Value, Input>(
  itemSchema: ParamSchema<Value, Input>,
  min: number,
  max: number,
): ParamSchema<readonly Value[], readonly Input[]> {
  const expected = `a list of ${min === max ? min : `${min} to ${max}`} items, each ${itemSchema.expected}`;
  return {
    expected,
    metadata: { kind: 'list', item: itemSchema.metadata },
    validate(input, path, resolveColor, siblings) {
      if (!Array.isArray(input) || !isWithin(input.length, min, max)) throwValidationError(path, expected, input);
      return Object.freeze(
        Array.from(input, (entry, i) => itemSchema.validate(entry, `${path}[${i}]`, resolveColor, siblings)),
      );
    },
  };
}

export function objectSchema<Schema extends ObjectSchema>(schema: Schema): ParamSchema<Values<Schema>, Inputs<Schema>> {
  return {
    expected: 'an object',
    validate: (input, path, resolveColor) => validateObject(schema, input, path, resolveColor),
  };
}

/** An optional parameter with a default, which may be a function of the parameters declared before it. */
export function withDefault<Value, Input>(
  param: ParamSchema<Value, Input>,
  defaultValue: NoInfer<Input> | ((siblings: Record<string, unknown>) => NoInfer<Input>),
): ParamSchema<Value, Input | undefined> {
  return {
    ...param,
    validate(input, path, resolveColor, siblings) {
      const value =
        input !== undefined ? input : defaultValue instanceof Function ? defaultValue(siblings ?? {}) : defaultValue;
      return param.validate(value, path, resolveColor, siblings);
    },
  };
}

/** An optional parameter that is absent from the result if it is omitted. */
export function optional<Value, Input>(
  param: ParamSchema<Value, Input>,
): ParamSchema<Value | undefined, Input | undefined> {
  return { ...param, validate: (input, ...rest) => (input === undefined ? undefined : param.validate(input, ...rest)) };
}
