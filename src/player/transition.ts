// Eased updates. Each animation frame commits an ordinary revision with interpolated parameters.
import { createTrackSampler, type TrackValue } from '../animation/track.ts';
import { parseColor } from '../color/css.ts';
import { getPaletteColors, type Palette } from '../color/palettes.ts';
import { getEffectSchema } from '../scene/layer.ts';
import { getLayerTimeline } from '../scene/timeline.ts';
import type { ValidatedScene } from '../scene/validate.ts';
import { isDeepEqual } from '../util/memoize.ts';
import { clamp } from '../util/scalar.ts';
import { type FrameScheduler, getClockTime } from './playback-clock.ts';
import type { PlaybackState, PlaybackStateUpdate } from './playback-state.ts';
import { mergeParams, type SceneStore, type StoredRevision } from './scene-store.ts';

type Fields = Readonly<Record<string, unknown>>;

/** Maps progress from 0 to 1 to a value. */
type Interpolator = (progress: number) => unknown;

export interface Transition {
  readonly layerIndex: number;
  /** In seconds. */
  readonly duration: number;
  /** The scene with the final values. */
  readonly target: Pick<StoredRevision, 'source' | 'scene'>;
  /** The value of `state.resetCount` when the transition was requested. */
  readonly resetCount: number;
  readonly state: Readonly<PlaybackState>;
  readonly scenes: SceneStore;
  readonly scheduler: FrameScheduler;
  readonly signal: AbortSignal;
  /** The result of `SceneStore.createClaim`. */
  claimParams(): string[];
  commit(source: ValidatedScene, changes: PlaybackStateUpdate): void;
  seek(time: number): void;
}

/** Fields whose intermediate values are meaningless: a random seed, a track, an outline's points. */
const DISCRETE_FIELD_NAMES = ['seed', 'keys', 'rings'];

function isScalar(value: unknown): value is TrackValue {
  return typeof value === 'number' || (typeof value === 'string' && !!parseColor(value));
}

function isContainer(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
}

/** Returns `undefined` unless `from` and `to` have the same structure and differ only in numbers and colours. */
function createInterpolator(from: unknown, to: unknown, name: string): Interpolator | undefined {
  if (isDeepEqual(from, to)) return () => to;
  if (DISCRETE_FIELD_NAMES.includes(name) || typeof from !== typeof to) return undefined;
  if (isScalar(from) && isScalar(to)) {
    const keys = [
      { time: 0, value: from },
      { time: 1, value: to },
    ];
    return createTrackSampler({ keys });
  }
  if (!isContainer(from) || !isContainer(to) || !isDeepEqual(Object.keys(from), Object.keys(to))) return undefined;
  const fields = Object.keys(to).map((key) => [key, createInterpolator(from[key], to[key], key)] as const);
  if (fields.some(([, interpolate]) => !interpolate)) return undefined;
  return (progress) => {
    const value = (Array.isArray(to) ? [] : {}) as Record<string, unknown>;
    for (const [key, interpolate] of fields) value[key] = interpolate?.(progress);
    return value;
  };
}

function createParamInterpolators(transition: Transition, names: string[]): Map<string, Interpolator | undefined> {
  const { scene } = transition.scenes.current;
  const time = getClockTime(transition.state.clock, transition.scheduler.now());
  const layer = scene.layers[transition.layerIndex];
  const from: Fields = getLayerTimeline(layer, scene.duration).evaluateParams(time);
  const to: Fields = transition.target.scene.layers[transition.layerIndex];
  const createParamInterpolator = (name: string): Interpolator | undefined => {
    const kind = getEffectSchema(layer).params[name]?.metadata?.kind;
    const values = [from[name], to[name]];
    const [start, end] =
      kind === 'palette' ? values.map((value) => value && getPaletteColors(value as Palette)) : values;
    return createInterpolator(start, end, name);
  };
  return new Map(names.map((name) => [name, createParamInterpolator(name)]));
}

/**
 * Eases numbers and colours to their targets, and cross-fades the scene for the parameters that cannot be interpolated.
 * The curve is a quadratic ease-out, so that a transition that is retargeted on every frame still advances.
 */
export async function runTransition(transition: Transition): Promise<void> {
  const { layerIndex, duration, scheduler, state, scenes } = transition;
  const finalValues: Fields = transition.target.source.layers[layerIndex];
  const start = scheduler.now();
  let interpolators: Map<string, Interpolator | undefined> | undefined;
  for (let fraction = 0; fraction < 1;) {
    await new Promise((resolve) => scheduler.requestFrame(resolve));
    const names = transition.claimParams();
    if (names.length === 0 || transition.signal.aborted) return;
    const hasSeeked = state.resetCount !== transition.resetCount;
    fraction = hasSeeked ? 1 : clamp((scheduler.now() - start) / (1000 * duration), 0, 1);
    const isFirstFrame = !interpolators;
    interpolators ??= createParamInterpolators(transition, names);
    const progress = 1 - (1 - fraction) ** 2;
    const params: Record<string, unknown> = {};
    let fade: number | undefined;
    for (const name of names) {
      const interpolate = interpolators.get(name);
      if (interpolate) params[name] = fraction < 1 ? interpolate(progress) : finalValues[name];
      else if (isFirstFrame) [params[name], fade] = [finalValues[name], (1 - fraction) * duration];
    }
    transition.commit(mergeParams(scenes.current.source, layerIndex, params), { fade, isDeferred: true });
    // The final values were applied after the seek, so it is repeated to discard their phase and history.
    if (hasSeeked) transition.seek(getClockTime(state.clock, scheduler.now()));
  }
}
