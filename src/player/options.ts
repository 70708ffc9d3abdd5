import { MAX_TOTAL_LAYER_COUNT } from '../scene/validate.ts';
import {
  booleanSchema,
  constantIntegerSchema,
  constantNumberSchema,
  enumSchema,
  optional,
  predicateSchema,
  stringSchema,
  withDefault,
} from '../schema/primitives.ts';
import type { Inputs, ParamSchema, Values } from '../schema/validation.ts';

function isLabelPair(input: unknown): boolean {
  return Array.isArray(input) && input.length === 2 && input.every((label) => typeof label === 'string');
}

function callbackSchema<Callback>(): ParamSchema<Callback | undefined> {
  return optional(predicateSchema<Callback>('a function', (input) => typeof input === 'function'));
}

const durationSchema = withDefault(constantNumberSchema(0, 3600), 0);

/** `help.ts` describes each option. */
export const mountOptions = {
  paused: optional(booleanSchema()),
  time: withDefault(constantNumberSchema(-1e9, 1e9), 0),
  maxFps: withDefault(constantNumberSchema(1, 1000), 60),
  resolution: withDefault(enumSchema(['auto', 'native']), 'auto'),
  pointer: withDefault(booleanSchema(), false),
  pauseButton: withDefault(
    predicateSchema<boolean | readonly [pause: string, play: string]>(
      'true, false, or the labels for pause and play',
      (input) => typeof input === 'boolean' || isLabelPair(input),
      { kind: 'flag' },
    ),
    false,
  ),
  poster: optional(stringSchema(2 ** 24)),
  worker: withDefault(booleanSchema(), false),
  bleed: withDefault(constantNumberSchema(0, 2000), 0),
  onFrame: callbackSchema<() => void>(),
  onError: callbackSchema<(error: Error) => void>(),
};

export type MountOptions = Inputs<typeof mountOptions>;
export type MountSettings = Values<typeof mountOptions>;

export const setOptions = {
  /** Seconds to cross-fade from the previous scene. */
  fade: durationSchema,
};

export type SetOptions = Inputs<typeof setOptions>;

export const updateOptions = {
  /** The index of the layer in the scene. */
  layer: withDefault(constantIntegerSchema(0, MAX_TOTAL_LAYER_COUNT - 1), 0),
  /** Seconds to ease to the new values. */
  duration: durationSchema,
};

export type UpdateOptions = Inputs<typeof updateOptions>;
