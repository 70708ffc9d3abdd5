import type { Clock } from '../animation/clock.ts';
import type { ValidatedLayer } from './layer.ts';

/** The smoothed pointer position. */
export interface Pointer {
  /** Fractions of the canvas, with the origin at the top left. */
  x: number;
  y: number;
  /** Eases to 1 when the pointer enters, and to 0 when it leaves. */
  strength: number;
  /** The real time of this sample in seconds, from an arbitrary origin. It is independent of the scene's clock. */
  time: number;
}

/** The correction that keeps a layer's clock continuous after its `speed` has changed during playback. */
export interface LayerPhase {
  /** Added to `Clock.elapsed`. */
  readonly offset: number;
  /** Replaces `Clock.loopDuration`. */
  readonly loopDuration: number;
}

export type LayerPhases = ReadonlyMap<ValidatedLayer, LayerPhase>;

/** The inputs of a frame other than the scene. */
export interface FrameRequest {
  /** In seconds. */
  readonly time: number;
  readonly width: number;
  readonly height: number;
  readonly pointer?: Pointer;
  /**
   * Set only by a player, which increments it on each seek. While it is unchanged, a simulation may keep state that
   * depends on live input. Without it, a frame is a pure function of the scene, the size and the time.
   */
  readonly resetCount?: number;
  /** Set only by a player, which clears it on each seek. Includes the layers in groups. */
  readonly phases?: LayerPhases;
}

/** A layer's parameters at other times, for effects that replay a simulation. */
export interface Timeline<Params> {
  /** The plain data that defines the timeline, for comparison by value. */
  readonly data: unknown;
  getParamsAt(clock: Clock): Params;
  /** If the parameter `name` is a track, returns `clock` with that track integrated as a rate multiplier. */
  getIntegratedClock(name: string, clock: Clock): Clock | undefined;
  /** The parameters at every keyframe, which include the minimum and maximum of each. */
  getKeyframeParams(): readonly Params[];
}

/** The inputs of one layer in one frame. */
export interface Frame<Params> extends Omit<FrameRequest, 'time' | 'phases'> {
  /** The parameters, with every track evaluated. */
  readonly params: Params;
  readonly clock: Clock;
  /** Set only if the layer has tracks. */
  readonly timeline?: Timeline<Params>;
}
