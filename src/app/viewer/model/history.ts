import { type FullScene, normalizeScene } from '../../../files/scene.ts';
import type { Scene } from '../../../index.ts';
import { isDeepEqual } from '../../../util/memoize.ts';
import { isFilter, listLayers } from './layer-tree.ts';
import { getValue, isSamePath, type ValuePath } from './paths.ts';
import { setPlayerScene, syncPlaybackState } from './playback.ts';
import { type AppState, type HistoryEntry, store } from './store.ts';

const MAX_UNDO_STEP_COUNT = 200;

export interface CommitOptions {
  /** The cross-fade in seconds. */
  readonly fade?: number;
  /** Consecutive commits with the same identifier are one undo step, until `endGesture` is called. */
  readonly gestureId?: string;
  /** The layer to select. It also clears the selected shape and keyframe. */
  readonly layerPath?: ValuePath;
  /** Set by the slideshow and by preset navigation. Any other commit stops the slideshow. */
  readonly keepsCycling?: boolean;
}

let activeGestureId: string | undefined;

export function endGesture(): void {
  activeGestureId = undefined;
}

/** The layer to select in a newly opened scene: the topmost one that has a palette and is not a filter. */
export function getInitialLayerPath(scene: FullScene): ValuePath {
  return (
    listLayers(scene).findLast(({ layer }) => 'palette' in layer && !isFilter(layer.effect))?.path ?? ['layers', 0]
  );
}

export function selectLayer(layerPath: ValuePath): void {
  store.setState({ layerPath, shapePath: undefined, selectedKeyframe: undefined });
}

/** Validates and shows `input` as an undoable step. If it is rejected, this throws and nothing changes. */
export function commitScene(input: Scene, options: CommitOptions = {}): void {
  const { fade, gestureId, keepsCycling = false } = options;
  const { scene: previousScene, layerPath, undoStack, isCycling } = store.getState();
  const scene = normalizeScene(input);
  if (isDeepEqual(scene, previousScene)) return;
  setPlayerScene(scene, fade);
  const continuesGesture = gestureId !== undefined && gestureId === activeGestureId;
  activeGestureId = gestureId;
  store.setState({
    scene,
    undoStack: continuesGesture
      ? undoStack
      : [...undoStack, { scene: previousScene, layerPath }].slice(-MAX_UNDO_STEP_COUNT),
    redoStack: [],
    // Its text, and its Undo button, would refer to an earlier step.
    notification: undefined,
    isCycling: isCycling && keepsCycling,
    ...(options.layerPath && { layerPath: options.layerPath, shapePath: undefined, selectedKeyframe: undefined }),
  });
  if (scene.duration !== previousScene.duration) syncPlaybackState();
}

/** Commits a scene that is unrelated to the current one. */
export function replaceScene(scene: FullScene, options: CommitOptions = {}): void {
  commitScene(scene, { fade: 0.4, layerPath: getInitialLayerPath(scene), ...options });
}

function moveInHistory(source: 'undoStack' | 'redoStack', destination: 'undoStack' | 'redoStack'): void {
  const state: AppState = store.getState();
  const entry: HistoryEntry | undefined = state[source].at(-1);
  if (!entry) return;
  setPlayerScene(entry.scene);
  endGesture();
  const keepsShape =
    state.shapePath && isSamePath(entry.layerPath, state.layerPath) && getValue(entry.scene, state.shapePath);
  store.setState({
    ...entry,
    [source]: state[source].slice(0, -1),
    [destination]: [...state[destination], { scene: state.scene, layerPath: state.layerPath }],
    shapePath: keepsShape ? state.shapePath : undefined,
    selectedKeyframe: undefined,
    notification: undefined,
    isCycling: false,
  });
  syncPlaybackState();
}

export function undoEdit(): void {
  moveInHistory('undoStack', 'redoStack');
}

export function redoEdit(): void {
  moveInHistory('redoStack', 'undoStack');
}
