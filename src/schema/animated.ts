import { EASING_NAMES, type Easing, parseEasing } from '../animation/easing.ts';
import { createTrackSampler, type Track, type TrackValue } from '../animation/track.ts';
import { MAX_PALETTE_COLOR_COUNT, PALETTE_NAMES, type Palette, type PaletteName } from '../color/palettes.ts';
import { clamp } from '../util/scalar.ts';
import {
  arraySchema,
  constantColorSchema,
  constantIntegerSchema,
  constantNumberSchema,
  enumSchema,
  objectSchema,
  predicateSchema,
  withDefault,
} from './primitives.ts';
import { isRecord, type ParamSchema, throwValidationError } from './validation.ts';

const MAX_KEY_COUNT = 1000;

/** In seconds: about ±30 years. */
export const timeSchema = constantNumberSchema(-1e9, 1e9);

export const easingSchema = withDefault(
  predicateSchema<Easing>(
    `"${EASING_NAMES.join('", "')}" or "cubic-bezier(x1, y1, x2, y2)"`,
    (input) => !!parseEasing(input),
  ),
  'linear',
);

/** The sampler of each validated track. Membership also identifies an object as a track. */
export const trackSamplers = new WeakMap<object, (time: number) => unknown>();

/** A track of `value`s, with its keyframes sorted by time. */
export function trackSchema<Value>(value: ParamSchema<Value>): ParamSchema<Track<Value>> {
  const keysSchema = objectSchema({
    keys: arraySchema(objectSchema({ time: timeSchema, value, easing: easingSchema }), 1, MAX_KEY_COUNT),
  });
  return {
    expected: 'a track',
    validate(input, path, resolveColor) {
      const keys = [...keysSchema.validate(input, path, resolveColor).keys].sort((a, b) => a.time - b.time);
      return Object.freeze({ keys: Object.freeze(keys) });
    },
  };
}

/** Extends `constantSchema` to accept a track. `constrain` maps an interpolated value back into the valid range. */
function animatedSchema<Value extends TrackValue>(
  constantSchema: ParamSchema<Value>,
  constrain: (value: Value) => Value,
): ParamSchema<Value, Value | Track<Value>> {
  const keysSchema = trackSchema(constantSchema);
  return {
    ...constantSchema,
    validate(input, path, resolveColor) {
      if (!isRecord(input) || !Object.hasOwn(input, 'keys')) return constantSchema.validate(input, path, resolveColor);
      const track = keysSchema.validate(input, path, resolveColor);
      const sampleTrack = createTrackSampler(track);
      trackSamplers.set(track, (time) => constrain(sampleTrack(time)));
      return track as unknown as Value;
    },
  };
}

export function numberSchema(min: number, max: number): ParamSchema<number, number | Track<number>> {
  return animatedSchema(constantNumberSchema(min, max), (value) => clamp(value, min, max));
}

export function integerSchema(min: number, max: number): ParamSchema<number, number | Track<number>> {
  return animatedSchema(constantIntegerSchema(min, max), (value) => clamp(Math.round(value), min, max));
}

export function colorSchema(): ParamSchema<string, string | Track<string>> {
  return animatedSchema(constantColorSchema(), (value) => value);
}

/** A list of `length` numbers, or a track of such lists. */
export function vectorSchema(
  length: number,
  min: number,
  max: number,
): ParamSchema<readonly number[], readonly number[] | Track<readonly number[]>> {
  const constantSchema = arraySchema(constantNumberSchema(min, max), length, length);
  return animatedSchema(constantSchema, (vector) => vector.map((component) => clamp(component, min, max)));
}

export function paletteSchema(
  maxColorCount: number = MAX_PALETTE_COLOR_COUNT,
): ParamSchema<Palette, PaletteName | readonly (string | Track<string>)[]> {
  const colors = arraySchema(colorSchema(), 1, maxColorCount);
  const expected = `${enumSchema(PALETTE_NAMES).expected}, or ${colors.expected}`;
  return {
    expected: expected,
    metadata: { kind: 'palette' },
    validate(input, path, resolveColor) {
      if (Array.isArray(input)) return colors.validate(input, path, resolveColor);
      return PALETTE_NAMES.find((name) => name === input) ?? throwValidationError(path, expected, input);
    },
  };
}

/** The minimum and maximum of a validated number or of the keyframes of its track. Easing overshoot is not included. */
export function getValueRange(value: number | Track<number>): [min: number, max: number] {
  const values = typeof value === 'number' ? [value] : value.keys.map((key) => key.value);
  return [Math.min(...values), Math.max(...values)];
}
