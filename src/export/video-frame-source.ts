import type { Rgba } from '../color/css.ts';
import type { ValidatedScene } from '../scene/validate.ts';
import { OffscreenRenderer } from './offscreen-renderer.ts';
import { createYuvReader } from './yuv-reader.ts';

/** Per export. A scene that keeps resetting the GPU must not retry for ever. */
const MAX_CONTEXT_LOSS_COUNT = 3;

/** Renders a scene's frames as YUV planes. A frame depends only on its time, so a lost context is simply replaced. */
export class VideoFrameSource {
  readonly #scene: ValidatedScene;
  readonly #background: Rgba;
  #renderer: OffscreenRenderer;
  #readYuv?: () => Uint8Array;
  #contextLossCount = 0;

  constructor(scene: ValidatedScene, width: number, height: number, background: Rgba) {
    this.#scene = scene;
    this.#background = background;
    this.#renderer = new OffscreenRenderer(width, height);
  }

  /** The next call overwrites the result. */
  renderFrame(time: number): Uint8Array {
    for (;;) {
      if (this.#renderer.hasLostContext) this.#replaceContext(time);
      try {
        this.#readYuv ??= createYuvReader(this.#renderer, this.#background);
        this.#renderer.render(this.#scene, time);
        return this.#readYuv();
      } catch (error) {
        if (!this.#renderer.hasLostContext) throw error;
      }
    }
  }

  dispose(): void {
    this.#renderer.dispose();
  }

  #replaceContext(time: number): void {
    const { width, height } = this.#renderer.target;
    const problem = `The WebGL context was lost during the export, at time ${time.toFixed(2)}`;
    if (++this.#contextLossCount > MAX_CONTEXT_LOSS_COUNT) {
      throw new Error(`${problem}, after ${MAX_CONTEXT_LOSS_COUNT} replacements; try a smaller width and height`);
    }
    this.#renderer.dispose();
    this.#readYuv = undefined;
    try {
      this.#renderer = new OffscreenRenderer(width, height);
    } catch (cause) {
      throw new Error(`${problem}, and the browser did not create a new one`, { cause });
    }
  }
}
