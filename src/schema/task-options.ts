import { optional, predicateSchema } from './primitives.ts';

/** The options of a long-running export. */
export const taskOptions = {
  /** Called with the completed fraction, from 0 to 1. */
  onProgress: optional(
    predicateSchema<(fraction: number) => void>('a function', (input) => typeof input === 'function'),
  ),
  /** Aborting rejects the export with the signal's reason. */
  signal: optional(predicateSchema<AbortSignal>('an AbortSignal', (input) => input instanceof AbortSignal)),
};
