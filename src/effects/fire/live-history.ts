import { clamp, lerp } from '../../util/scalar.ts';
import type { FlameFrame } from './flame-frame.ts';
import { getFlameBounds } from './flame-grid.ts';
import { EMPTY_RECT, mapRect, type Rect, unionRects } from './surface.ts';

/** Flames burn out within this many seconds of leaving the fuel. */
const MAX_FLAME_LIFETIME = 2;

/** The state that lets flames follow live parameter changes without a jump. */
export class LiveHistory {
  /** Low-pass filtered `height`, which sets the scale of the field. */
  scaleHeight: number;
  /** `height`, limited to the range that looks right at `scaleHeight`. */
  height = 0;
  /** Low-pass filtered, since they also displace the flames that already exist. */
  wind: number;
  turbulence: number;
  /** Rises to 1 after the fire is lit, from the value at which only the hottest points of the fuel burn. */
  ignition = 0;
  readonly ignitionTime: number;
  /** Contains the flames of all recent frames. */
  bounds: Rect;
  /** The union of the bounds since `bounds` last shrank, and the seconds since then. */
  #recentBounds = EMPTY_RECT;
  #recentDuration = 0;
  /** The canvas that the bounds refer to. */
  #canvasRect: Rect;

  /** `frame` is the last frame before the change if `wasBurning`, and otherwise the frame that lights the fire. */
  constructor(frame: FlameFrame, wasBurning: boolean) {
    const { height, wind, turbulence } = frame.params;
    this.scaleHeight = height;
    this.#canvasRect = frame.canvas.rect;
    this.wind = wind;
    this.turbulence = turbulence;
    this.ignitionTime = wasBurning ? -Infinity : frame.clock.elapsed;
    this.bounds = getFlameBounds(frame, height * frame.height);
  }

  /** `interval` is the time since the last frame, in seconds of the layer's clock. */
  update(frame: FlameFrame, interval: number): void {
    const { params } = frame;
    const approach = (value: number, target: number, timeConstant: number): number =>
      lerp(target, value, Math.exp(-interval / timeConstant));
    // Limiting the ratio limits the speed at which the flames zoom.
    this.scaleHeight = approach(
      this.scaleHeight,
      clamp(params.height, 0.68 * this.scaleHeight, 1.5 * this.scaleHeight),
      0.6,
    );
    this.height = clamp(params.height, 0.6 * this.scaleHeight, 1.5 * this.scaleHeight);
    this.wind = approach(this.wind, params.wind, 0.45);
    this.turbulence = approach(this.turbulence, params.turbulence, 0.2);
    this.ignition = 1 - 0.26 * Math.exp((this.ignitionTime - frame.clock.elapsed) / 0.4);

    const bounds = getFlameBounds(frame, frame.height * Math.max(this.height, this.scaleHeight));
    const extendBounds = (rect: Rect): Rect =>
      unionRects(
        bounds,
        mapRect(rect, (pixel, axis) => pixel * (frame.canvas.rect[2 + axis] / this.#canvasRect[2 + axis])),
      );
    this.#recentBounds = extendBounds(this.#recentBounds);
    this.bounds = extendBounds(this.bounds);
    this.#canvasRect = frame.canvas.rect;
    this.#recentDuration += interval;
    if (this.#recentDuration < MAX_FLAME_LIFETIME) return;
    this.bounds = this.#recentBounds;
    this.#recentBounds = bounds;
    this.#recentDuration = 0;
  }
}
