import type { Scene } from '../scene/validate.ts';
import type { MountOptions, SetOptions, UpdateOptions } from './options.ts';
import { PlayerController } from './player.ts';

export interface Player {
  /** The current canvas. It is replaced if its WebGL context is lost permanently. */
  readonly canvas: HTMLCanvasElement;
  /** Resolves when the first frame is drawn or the player is disposed. Rejects if the first scene cannot be drawn. */
  readonly ready: Promise<void>;
  /** In seconds. It does not advance while the player is paused or not visible. */
  readonly time: number;
  readonly paused: boolean;
  /** The rendering path, known once the player is `ready`. `poster` is a custom effect without WebGL2. */
  readonly path: 'gpu' | 'worker' | 'cpu' | 'poster' | undefined;
  play(): void;
  pause(): void;
  /** Sets the time and discards the effects of live input, so the image depends only on the scene and `time`. */
  seek(time: number): void;
  /** Replaces the scene, keeping the canvas and the clock. If it throws, the previous scene continues. */
  set(scene: Scene, options?: SetOptions): void;
  /** Merges `params` into one layer, clamping numbers to their ranges. If it throws, nothing changes. */
  update(params: Readonly<Record<string, unknown>>, options?: UpdateOptions): void;
  dispose(): void;
}

/** Plays a scene behind the content of an element, or behind the whole page if that element is `body`. */
export function mount(target: Element | ShadowRoot | string, scene: Scene, options: MountOptions = {}): Player {
  return new PlayerController(target, scene, options);
}
