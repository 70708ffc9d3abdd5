import type { LayerPhases, Pointer } from '../scene/frame.ts';
import type { ValidatedScene } from '../scene/validate.ts';
import type { PlaybackClock } from './playback-clock.ts';

/** One revision of a player's scene, with every page-dependent value resolved. */
export interface SceneRevision {
  readonly id: number;
  readonly scene: ValidatedScene;
  readonly phases?: LayerPhases;
}

/** The inputs of a render loop. The player owns this state, and the loop holds a read-only copy. */
export interface PlaybackState {
  revision?: SceneRevision;
  /** In device pixels. */
  size?: readonly [width: number, height: number];
  clock: PlaybackClock;
  pointer?: Pointer;
  /** Incremented on each seek. */
  resetCount: number;
}

export interface PlaybackStateUpdate extends Partial<PlaybackState> {
  /** Seconds to cross-fade to `revision`. 0 ends a fade in progress, and `undefined` lets it continue. */
  readonly fade?: number;
  /** Defers drawing to the next animation frame, so that any number of updates cost one draw. */
  readonly isDeferred?: boolean;
}

export type RenderLoopEvent =
  /** The first frame of the revision `id` has been drawn. */
  | { readonly type: 'drawn'; readonly id: number }
  /** The revision `id` cannot be drawn. The loop has discarded it. */
  | { readonly type: 'error'; readonly id: number; readonly error: Error }
  | { readonly type: 'contextlost' | 'contextrestored' };

export type RenderLoopListener = (event: RenderLoopEvent) => void;

/** A render loop on this thread, or a proxy for one in a worker. */
export interface RenderLoopHandle {
  update(changes: PlaybackStateUpdate): void;
  dispose(): void;
}
