// Edits of the selected keyframe and of whole tracks.
import type { Key } from '../../../animation/track.ts';
import { toHexColor } from '../../viewer/model/colors.ts';
import { getParam, type ParamTrack, sampleTrack, writeParam } from '../../viewer/model/params.ts';
import { spliceCopy, type ValuePath } from '../../viewer/model/paths.ts';
import { pauseAtTime } from '../../viewer/model/playback.ts';
import { type AppState, type KeyframeSelection, store } from '../../viewer/model/store.ts';

export type Keyframe = Key<number | string>;

/** Parameters in degrees, for which a difference of whole turns is no discontinuity. */
const ANGLE_PARAM_NAMES = ['rotation', 'yaw'];

function getKeyframes(state: AppState, trackPath: ValuePath): readonly Keyframe[] {
  return getParam<ParamTrack | undefined>(state, trackPath)?.keys ?? [];
}

export function getSelectedKeyframe(state: AppState): Keyframe | undefined {
  const { selectedKeyframe } = state;
  return selectedKeyframe && getKeyframes(state, selectedKeyframe.trackPath)[selectedKeyframe.index];
}

/** Also moves the playhead to the keyframe, so that the stage shows it. */
export function selectKeyframe(selectedKeyframe: KeyframeSelection): void {
  const { time } = getKeyframes(store.getState(), selectedKeyframe.trackPath)[selectedKeyframe.index];
  store.setState({ selectedKeyframe });
  pauseAtTime(time);
}

/** The keyframe stays selected, and the playhead follows it. */
export function updateSelectedKeyframe(changes: Partial<Keyframe>, gestureId?: string): void {
  const state = store.getState();
  if (!state.selectedKeyframe) return;
  const { trackPath, index } = state.selectedKeyframe;
  const previousKeys = getKeyframes(state, trackPath);
  const key = { ...previousKeys[index], ...changes };
  const keys = spliceCopy(previousKeys, index, 1, key).sort((first, second) => first.time - second.time);
  writeParam(trackPath, { keys }, gestureId);
  selectKeyframe({ trackPath, index: keys.indexOf(key) });
}

/** A track that loses its last keyframe becomes that keyframe's value. */
export function deleteSelectedKeyframe(): void {
  const state = store.getState();
  if (!state.selectedKeyframe) return;
  const { trackPath, index } = state.selectedKeyframe;
  const previousKeys = getKeyframes(state, trackPath);
  const keys = spliceCopy(previousKeys, index, 1);
  store.setState({ selectedKeyframe: undefined });
  writeParam(trackPath, keys.length > 0 ? { keys } : previousKeys[index].value);
}

/** Whether the track's value jumps when a loop of `duration` seconds restarts. */
export function hasLoopDiscontinuity(track: ParamTrack, trackPath: ValuePath, duration: number): boolean {
  const [startValue, endValue] = [0, duration].map((time) => sampleTrack(track, time));
  if (typeof startValue === 'string') return toHexColor(startValue) !== toHexColor(endValue as string);
  const period = ANGLE_PARAM_NAMES.includes(trackPath.at(-1) as string) ? 360 : Infinity;
  return Math.abs((startValue - (endValue as number)) % period) > 1e-9;
}

/** Sets a keyframe at the end of the loop to the value at its start. Keyframes beyond the loop are kept. */
export function closeLoop(track: ParamTrack, trackPath: ValuePath, duration: number): void {
  const keys = [
    ...track.keys.filter(({ time }) => time !== duration),
    { time: duration, value: sampleTrack(track, 0) },
  ];
  store.setState({ selectedKeyframe: undefined });
  writeParam(trackPath, { keys });
}
