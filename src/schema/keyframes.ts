import type { Easing } from '../animation/easing.ts';
import { createTrackSampler, type Key, type Track, type TrackValue } from '../animation/track.ts';
import { easingSchema, timeSchema, trackSchema } from './animated.ts';
import { arraySchema, constantColorSchema, constantNumberSchema, predicateSchema, withDefault } from './primitives.ts';
import { type CssColorResolver, type ParamSchema, validateObject } from './validation.ts';

export interface Tween<Value> {
  readonly from: Value;
  readonly to: Value;
  /** In seconds. Defaults to 0. */
  readonly start?: number;
  readonly duration: number;
  readonly easing?: Easing;
}

/** Widens literal types, so that `tween({ from: 0, to: 1, … })` is a `Track<number>`. */
type Widened<Value> = Value extends number ? number : Value extends string ? string : readonly number[];

/** Colours that need computed style stay unresolved until `mount` validates the layer. */
const keepUnresolved: CssColorResolver = (color) => color;

/** A track's first value determines the type of the others. */
function inferValueSchema(firstValue: unknown): ParamSchema<TrackValue> {
  const finiteNumberSchema = constantNumberSchema(-1e300, 1e300);
  if (Array.isArray(firstValue)) return arraySchema(finiteNumberSchema, firstValue.length, firstValue.length);
  return typeof firstValue === 'string' ? constantColorSchema() : finiteNumberSchema;
}

/** A track through `keys`. It is constant before the first and after the last; two keys at one time are a step. */
export function keyframes<Value extends TrackValue>(keys: readonly Key<Value>[]): Track<Widened<Value>> {
  return trackSchema(inferValueSchema(keys?.[0]?.value)).validate({ keys }, 'keyframes', keepUnresolved) as Track<
    Widened<Value>
  >;
}

/** A track that interpolates between two values. */
export function tween<Value extends TrackValue>(options: Tween<Value>): Track<Widened<Value>> {
  const value = inferValueSchema(options?.from);
  const duration = predicateSchema<number>(
    'a number above 0',
    (input) => Number.isFinite(input) && (input as number) > 0,
  );
  const tweenParams = { from: value, to: value, start: withDefault(timeSchema, 0), duration, easing: easingSchema };
  const validated = validateObject(tweenParams, options, 'tween', keepUnresolved);
  return keyframes([
    { time: validated.start, value: options.from, easing: validated.easing },
    { time: validated.start + validated.duration, value: options.to },
  ]);
}

/** A track's value at `seconds`. Between two colours it is an `rgb()` string. */
export function valueAt<Value extends TrackValue>(input: Track<Value>, seconds: number): Value {
  const validated = trackSchema(inferValueSchema(input?.keys?.[0]?.value)).validate(input, 'track');
  return createTrackSampler(validated)(timeSchema.validate(seconds, 'time')) as Value;
}
