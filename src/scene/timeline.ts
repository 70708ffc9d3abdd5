import { Clock } from '../animation/clock.ts';
import { createTrackIntegrator, type Track } from '../animation/track.ts';
import { trackSamplers } from '../schema/animated.ts';
import { modulo } from '../util/scalar.ts';
import type { LayerPhase, Timeline } from './frame.ts';
import type { ValidatedLayer } from './layer.ts';

type Evaluator = (time: number) => unknown;

/** The resolution, in seconds, of the bisection that inverts a clock. */
const TIME_EPSILON = 1e-7;

/** Arrays known to hold no track, so that a layer derived from another does not scan its sources again. */
const constantArrays = new WeakSet<object>();

/**
 * Returns a function that copies `value` with its tracks evaluated, or `undefined` if it has no tracks. Adds the time of
 * every keyframe to `keyTimes`.
 */
function createEvaluator(value: unknown, keyTimes: Set<number>): Evaluator | undefined {
  if (typeof value !== 'object' || ArrayBuffer.isView(value) || constantArrays.has(value as object)) return undefined;
  const sampleTrack = trackSamplers.get(value as object);
  if (sampleTrack) {
    for (const { time } of (value as Track).keys) keyTimes.add(time);
    return sampleTrack;
  }
  const animatedFields: [string, Evaluator][] = [];
  for (const [name, field] of Object.entries(value as object)) {
    // The layers of a group have timelines of their own.
    const evaluate = name !== 'layers' && createEvaluator(field, keyTimes);
    if (evaluate) animatedFields.push([name, evaluate]);
  }
  if (animatedFields.length === 0) {
    if (Array.isArray(value)) constantArrays.add(value);
    return undefined;
  }
  return (time) => {
    const copy = Object.assign(Array.isArray(value) ? [] : {}, value) as Record<string, unknown>;
    for (const [name, evaluate] of animatedFields) copy[name] = evaluate(time);
    return copy;
  };
}

/** Maps scene time to one layer's parameters and clock. */
class LayerTimeline implements Timeline<ValidatedLayer> {
  /** The times of all keyframes, in ascending order. */
  readonly keyTimes: readonly number[];
  readonly duration: number;
  readonly data: unknown;
  /** Set by each call of `getLayerTimeline`, since players with different phases can share a layer. */
  phase?: LayerPhase;
  readonly #layer: ValidatedLayer;
  readonly #evaluate?: Evaluator;
  /** The integral of `speed` from time 0. */
  readonly #integrateSpeed: (time: number) => number;
  readonly #rateTimelines: Record<string, LayerTimeline> = {};
  #keyframeParams?: readonly ValidatedLayer[];

  /** A `duration` of 0 disables looping. */
  constructor(layer: ValidatedLayer, duration: number) {
    const { speed } = layer;
    const keyTimes = new Set<number>();
    this.#layer = layer;
    this.duration = duration;
    this.data = [layer, duration];
    this.#evaluate = createEvaluator(layer, keyTimes);
    this.keyTimes = [...keyTimes].sort((a, b) => a - b);
    this.#integrateSpeed = typeof speed === 'number' ? (time) => speed * time : createTrackIntegrator(speed);
  }

  evaluateParams(time: number): ValidatedLayer {
    return (this.#evaluate?.(this.duration ? modulo(time, this.duration) : time) as ValidatedLayer) ?? this.#layer;
  }

  evaluateClock(time: number): Clock {
    const { duration, phase } = this;
    const loopCount = duration && Math.floor(time / duration);
    const elapsedPerLoop = duration && this.#integrateSpeed(duration);
    const elapsed = loopCount * elapsedPerLoop + this.#integrateSpeed(time - loopCount * duration);
    return new Clock(elapsed + (phase?.offset ?? 0), phase?.loopDuration ?? Math.abs(elapsedPerLoop));
  }

  getParamsAt(clock: Clock): ValidatedLayer {
    return this.evaluateParams(this.#findSceneTime(clock));
  }

  getIntegratedClock(name: string, clock: Clock): Clock | undefined {
    const rate = this.#layer[name as 'speed'];
    if (typeof rate === 'number') return undefined;
    this.#rateTimelines[name] ??= new LayerTimeline({ ...this.#layer, speed: rate }, this.duration);
    const meanSpeed = Math.abs(this.#integrateSpeed(1e4)) / 1e4;
    return this.#rateTimelines[name].evaluateClock(this.#findSceneTime(clock)).scaleRate(meanSpeed);
  }

  getKeyframeParams(): readonly ValidatedLayer[] {
    // Sampling just before each keyframe also captures the left limit of a discontinuity.
    this.#keyframeParams ??= this.keyTimes.flatMap((keyTime) =>
      [keyTime - 1e-6, keyTime].map((time) => this.#evaluate?.(time) as ValidatedLayer),
    );
    return this.#keyframeParams;
  }

  /** Inverts `evaluateClock`. Bisecting a fixed interval is deterministic even where `speed` changes sign. */
  #findSceneTime(clock: Clock): number {
    const elapsed = clock.elapsed - (this.phase?.offset ?? 0);
    const loopDuration = this.duration && Math.abs(this.#integrateSpeed(this.duration));
    const maxTime = this.duration || 1e9;
    const direction = this.#integrateSpeed(maxTime) < 0 ? -1 : 1;
    const targetElapsed = loopDuration ? modulo(direction * elapsed, loopDuration) : direction * elapsed;
    let lowerBound = this.duration ? 0 : -maxTime;
    for (let span = (maxTime - lowerBound) / 2; span > TIME_EPSILON; span /= 2) {
      if (direction * this.#integrateSpeed(lowerBound + span) <= targetElapsed) lowerBound += span;
    }
    return lowerBound + 2 * TIME_EPSILON;
  }
}

const timelines = new WeakMap<ValidatedLayer, LayerTimeline>();

export function getLayerTimeline(layer: ValidatedLayer, duration = 0, phase?: LayerPhase): LayerTimeline {
  let timeline = timelines.get(layer);
  if (timeline?.duration !== duration) {
    timeline = new LayerTimeline(layer, duration);
    timelines.set(layer, timeline);
  }
  timeline.phase = phase;
  return timeline;
}
