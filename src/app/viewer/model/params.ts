// Reading and writing parameters, whether they are constants or tracks.
import type { Key, Track } from '../../../animation/track.ts';
import { getPaletteColors, type PaletteName } from '../../../color/palettes.ts';
import { normalizeScene } from '../../../files/scene.ts';
import { valueAt } from '../../../index.ts';
import { isParamApplicable } from '../../../schema/help.ts';
import { isRecord } from '../../../schema/validation.ts';
import { resolveCssColor } from './colors.ts';
import { commitScene } from './history.ts';
import { type EditableLayer, getParamHelp, getParamSchemas, hasDefaultValue, hasLayersBelow } from './layer-tree.ts';
import { getValue, isSamePath, setValue, spliceCopy, splitAtLayer, type ValuePath } from './paths.ts';
import { getPlayer, getPlayheadTime, pauseAtTime } from './playback.ts';
import { type AppState, store } from './store.ts';

/** Keyframes closer than this many seconds are treated as simultaneous. */
const KEYFRAME_TIME_TOLERANCE = 0.006;

export type ParamTrack = Track<number | string>;

export function isTrack(value: unknown): value is ParamTrack {
  return isRecord(value) && 'keys' in value;
}

export function roundTo(value: number, fractionDigits: number): number {
  return Number(value.toFixed(fractionDigits));
}

export function sampleTrack({ keys }: ParamTrack, time: number): number | string {
  const resolveKey = (key: Key<number | string>): Key<number | string> =>
    typeof key.value === 'string' ? { ...key, value: resolveCssColor(key.value) } : key;
  return valueAt({ keys: keys.map(resolveKey) }, time);
}

/** The layer with a named palette replaced by its colours, if `paramPath` addresses one of them. */
function expandPalette(layer: EditableLayer, paramPath: ValuePath): EditableLayer {
  const isNamedColor = paramPath[0] === 'palette' && paramPath.length > 1 && typeof layer?.palette === 'string';
  return isNamedColor ? { ...layer, palette: getPaletteColors(layer.palette as PaletteName) } : layer;
}

/** The constant or track at `path`. */
export function getParam<Value = unknown>({ scene }: AppState, path: ValuePath): Value {
  const [layerPath, paramPath] = splitAtLayer(path);
  return getValue(expandPalette(getValue(scene, layerPath), paramPath), paramPath);
}

/** The index of the keyframe that an edit of `path` changes: the selected one, else one at the playhead, else -1. */
export function findEditedKeyframeIndex(state: AppState, path: ValuePath): number {
  const track = getParam(state, path);
  if (!isTrack(track) || !state.isPaused) return -1;
  if (state.selectedKeyframe && isSamePath(state.selectedKeyframe.trackPath, path)) return state.selectedKeyframe.index;
  return track.keys.findLastIndex((key) => Math.abs(key.time - state.playheadTime) < KEYFRAME_TIME_TOLERANCE);
}

/** The value that the control of `path` shows. A track is sampled at the playhead. */
export function getCurrentValue<Value = unknown>(state: AppState, path: ValuePath): Value {
  const param = getParam(state, path);
  if (!isTrack(param)) return param as Value;
  return (param.keys[findEditedKeyframeIndex(state, path)]?.value ?? sampleTrack(param, state.playheadTime)) as Value;
}

/**
 * Applies a change on which other defaults depend. A parameter that held its default takes its new default, as if it
 * had been omitted in code: for example `fuelColor`, whose default for circles would make a word invisible.
 */
function applyWithDependentDefaults(layer: EditableLayer, layerPath: ValuePath, name: string, value: unknown): unknown {
  const schemas = getParamSchemas(layer.effect);
  const help = getParamHelp(layer.effect);
  const retainedNames = ['effect', 'count', ...(hasLayersBelow(layerPath) ? ['background'] : [])];
  const explicitEntries = Object.entries(layer).filter(
    ([key]) => retainedNames.includes(key) || !hasDefaultValue(schemas, layer, key),
  );
  const changedLayer = { ...Object.fromEntries(explicitEntries), effect: layer.effect, [name]: value };
  try {
    return normalizeScene([changedLayer]).layers[0];
  } catch {
    // The new style rejects a parameter of the previous one, as `classic` rejects fuel shapes.
    const siblings = { ...layer, [name]: value };
    return Object.fromEntries(
      Object.entries(changedLayer).filter(([key]) => !help[key] || isParamApplicable(help[key], siblings)),
    );
  }
}

/** Replaces the constant or track at `path`. `undefined` restores the default. */
export function writeParam(path: ValuePath, value: unknown, gestureId?: string): void {
  const { scene } = store.getState();
  const [layerPath, paramPath] = splitAtLayer(path);
  const layer = expandPalette(getValue(scene, layerPath), paramPath);
  const name = paramPath[0] as string;
  const kind = getParamSchemas(layer.effect)[name]?.metadata?.kind;
  // `color` overrides `palette`, so a palette edit clears it.
  const baseLayer = name === 'palette' && 'color' in layer ? { ...layer, color: undefined } : layer;
  const changedLayer =
    paramPath.length === 1 && (kind === 'choice' || name === 'fuel' || name === 'mask')
      ? applyWithDependentDefaults(layer, layerPath, name, value)
      : setValue(baseLayer, paramPath, value);
  commitScene(setValue(scene, layerPath, changedLayer), { gestureId });
}

/** Adds or changes the keyframe at the playhead. It pauses, so that further edits change the same keyframe. */
export function setKeyframe(path: ValuePath, value: unknown, gestureId?: string): void {
  if (!getPlayer().paused) pauseAtTime(roundTo(getPlayheadTime(), 2));
  const state = store.getState();
  const param = getParam(state, path);
  const keys: readonly Key<unknown>[] = isTrack(param) ? param.keys : [];
  const index = findEditedKeyframeIndex(state, path);
  const changedKeys =
    index < 0
      ? [...keys, { time: roundTo(state.playheadTime, 2), value, easing: 'easeInOut' }]
      : spliceCopy(keys, index, 1, { ...keys[index], value });
  writeParam(path, { keys: changedKeys }, gestureId);
}

/** Sets a constant, or the keyframe at the playhead if `path` holds a track. */
export function changeParam(path: ValuePath, value: unknown, gestureId?: string): void {
  (isTrack(getParam(store.getState(), path)) ? setKeyframe : writeParam)(path, value, gestureId);
}

/** The paths of the tracks in one layer's data. It does not descend into child layers, outlines or pixel data. */
export function listTrackPaths(data: unknown, path: ValuePath): ValuePath[] {
  if (isTrack(data)) return [path];
  if (typeof data !== 'object' || data === null || ArrayBuffer.isView(data)) return [];
  return Object.entries(data)
    .filter(([key, child]) => typeof child === 'object' && !['shape', 'layers', 'source'].includes(key))
    .flatMap(([key, child]) => listTrackPaths(child, [...path, Array.isArray(data) ? Number(key) : key]));
}
