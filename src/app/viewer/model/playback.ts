import type { FullScene } from '../../../files/scene.ts';
import { mount, type Player } from '../../../index.ts';
import { isDeepEqual } from '../../../util/memoize.ts';
import { modulo } from '../../../util/scalar.ts';
import { listLayers } from './layer-tree.ts';
import { showError } from './notifications.ts';
import { store } from './store.ts';

/** The end of a loop is equivalent to its start, so the playhead stops this many seconds before it. */
const LOOP_END_EPSILON = 1e-3;

const frameListeners = new Set<() => void>();
let player: Player;

export function getStageElement(): HTMLElement {
  return document.getElementById('stage') as HTMLElement;
}

export function getPlayer(): Player {
  return player;
}

/** Throws, and leaves the stage empty, if `scene` is rejected. */
export function mountPlayer(scene: FullScene): void {
  const onFrame = (): void => {
    for (const listener of frameListeners) listener();
  };
  player = mount(getStageElement(), scene, { resolution: 'native', maxFps: 1000, onFrame, onError: showError });
  matchMedia('(prefers-reduced-motion: reduce)').addEventListener('change', () => setTimeout(syncPlaybackState));
  syncPlaybackState();
}

/** The values that determine the clocks of a scene's layers. */
function getClockInputs(scene: FullScene): unknown[] {
  return [scene.duration, ...listLayers(scene).map(({ layer, path }) => [path, layer.effect, layer.speed])];
}

/** Call it before storing `scene`. It throws if `scene` is rejected. `fade` is in seconds. */
export function setPlayerScene(scene: FullScene, fade?: number): void {
  player.set(scene, { fade });
  // `set` offsets a clock to keep it continuous. A seek removes the offset, so that the stage equals an export.
  if (!isDeepEqual(getClockInputs(scene), getClockInputs(store.getState().scene))) player.seek(player.time);
}

/** Returns the function that removes `listener`. */
export function addFrameListener(listener: () => void): () => void {
  frameListeners.add(listener);
  return () => frameListeners.delete(listener);
}

/** The player's time in seconds, within the loop if there is one. */
export function getPlayheadTime(): number {
  const { duration } = store.getState().scene;
  return duration ? modulo(player.time, duration) : player.time;
}

/** Copies the player's time and paused state to the store. */
export function syncPlaybackState(): void {
  store.setState({ isPaused: player.paused, playheadTime: getPlayheadTime() });
}

export function setPaused(isPaused: boolean): void {
  if (isPaused) player.pause();
  else {
    player.play();
    store.setState({ selectedKeyframe: undefined });
  }
  syncPlaybackState();
}

export function togglePaused(): void {
  setPaused(!player.paused);
}

export function pauseAtTime(time: number): void {
  const { duration } = store.getState().scene;
  player.pause();
  player.seek(duration ? Math.max(0, Math.min(time, duration - LOOP_END_EPSILON)) : time);
  syncPlaybackState();
}
