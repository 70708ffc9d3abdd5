import type { FrameRequest } from '../../scene/frame.ts';
import type { ValidatedScene } from '../../scene/validate.ts';
import type { SceneRevision } from '../playback-state.ts';

/** A cross-fade in progress. A backend detects the start of a fade by the identity of this object. */
export interface Fade {
  /** The revision that was drawn last before the fade. */
  readonly from: SceneRevision;
  /** The weight of the outgoing image, from 1 down to 0. */
  weight: number;
}

/** Draws the frames of a render loop to a canvas. */
export interface RenderBackend {
  readonly maxPixelCount: number;
  readonly maxSideLength: number;
  /** The maximum fraction of time to spend drawing. Unlimited if omitted. */
  readonly maxDutyCycle?: number;
  /** The time of a full-resolution frame, if `prepare` has measured it. */
  readonly frameCostMs?: number;
  /**
   * Loads and compiles what `scene` needs. Returns `undefined` once the scene can be drawn. Otherwise the caller waits
   * for the promise and calls again. The size in `request` is 0 while the canvas is hidden.
   */
  prepare?(scene: ValidatedScene, request: FrameRequest, hasFade: boolean): Promise<unknown> | undefined;
  /** Resizes the canvas and draws. Returns `false` if the context is lost. */
  draw(scene: ValidatedScene, request: FrameRequest, fade?: Fade): boolean;
  dispose(): void;
}
