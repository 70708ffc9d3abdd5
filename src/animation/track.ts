import { parsePremultipliedRgba } from '../color/css.ts';
import { clamp, lerp } from '../util/scalar.ts';
import { type Easing, parseEasing } from './easing.ts';

/** A number, a CSS colour or a point. */
export type TrackValue = number | string | readonly number[];

export interface Key<Value> {
  /** In seconds. */
  readonly time: number;
  readonly value: Value;
  /** The easing of the interval that starts at this key. Defaults to `linear`. */
  readonly easing?: Easing;
}

/** A value that changes with time, as plain data. */
export interface Track<Value = TrackValue> {
  readonly keys: readonly Key<Value>[];
}

const QUADRATURE_INTERVAL_COUNT = 16;

/** Interpolates premultiplied, as CSS does, so that a fade from `transparent` does not pass through grey. */
function interpolateColors(from: string, to: string, progress: number): string {
  const end = parsePremultipliedRgba(to);
  const [red, green, blue, alpha] = parsePremultipliedRgba(from).map((channel, i) =>
    clamp(lerp(channel, end[i], progress), 0, 1),
  );
  const toByte = (channel: number): number => Math.round((255_000 * channel) / (alpha || 1)) / 1000;
  return `rgb(${toByte(red)} ${toByte(green)} ${toByte(blue)} / ${Math.round(1e5 * alpha) / 1e5})`;
}

function interpolate(from: TrackValue, to: TrackValue, progress: number): TrackValue {
  if (typeof from === 'number') return lerp(from, to as number, progress);
  if (typeof from === 'string') return interpolateColors(from, to as string, progress);
  return from.map((component, i) => lerp(component, (to as number[])[i], progress));
}

/** Returns a validated track's value as a function of time. */
export function createTrackSampler<Value extends TrackValue>({ keys }: Track<Value>): (time: number) => Value {
  const easingFunctions = keys.map(({ easing = 'linear' }) => parseEasing(easing) as (progress: number) => number);
  return (time) => {
    // Of two keys at one time this finds the later, so the interval never has zero length.
    const index = keys.findLastIndex((key) => key.time <= time);
    const [from, to] = [keys[Math.max(index, 0)], keys[index + 1]];
    if (index < 0 || !to || time === from.time) return from.value;
    return interpolate(
      from.value,
      to.value,
      easingFunctions[index]((time - from.time) / (to.time - from.time)),
    ) as Value;
  };
}

/** Returns the integral of a validated track from time 0, as a function of time. */
export function createTrackIntegrator(track: Track<number>): (time: number) => number {
  const { keys } = track;
  const sampleTrack = createTrackSampler(track);
  // Two-point Gauss–Legendre quadrature is exact for the quadratic easings, and never samples a discontinuity.
  const integrateInterval = (start: number, end: number): number => {
    const step = (end - start) / QUADRATURE_INTERVAL_COUNT;
    let sum = 0;
    for (let i = 0.5; i < QUADRATURE_INTERVAL_COUNT; i++) {
      sum += sampleTrack(start + step * (i - Math.sqrt(1 / 12))) + sampleTrack(start + step * (i + Math.sqrt(1 / 12)));
    }
    return (sum * step) / 2;
  };
  let total = 0;
  const integralsAtKeys = keys.map((key, i) => (total += integrateInterval(keys[Math.max(i - 1, 0)].time, key.time)));
  const integrateFromFirstKey = (time: number): number => {
    const index = Math.max(
      keys.findLastIndex((key) => key.time <= time),
      0,
    );
    return integralsAtKeys[index] + integrateInterval(keys[index].time, time);
  };
  const integralAtZero = integrateFromFirstKey(0);
  return (time) => integrateFromFirstKey(time) - integralAtZero;
}
