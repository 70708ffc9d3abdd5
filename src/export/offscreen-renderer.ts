import { createCanvas, getWebGl2, loseContext } from '../gl/canvas.ts';
import { Device } from '../gl/device.ts';
import { RenderTarget } from '../gl/render-target.ts';
import { CompositingSceneRenderer } from '../render/compositing-scene-renderer.ts';
import type { ValidatedScene } from '../scene/validate.ts';
import { constantIntegerSchema } from '../schema/primitives.ts';

export const imageSideSchema = constantIntegerSchema(1, 8192);

/** Renders scenes into a texture on a context of its own. A texture may be larger than a browser allows a canvas. */
export class OffscreenRenderer {
  readonly device: Device;
  readonly target: RenderTarget;
  readonly #sceneRenderer: CompositingSceneRenderer;

  constructor(width: number, height: number) {
    const gl = getWebGl2(createCanvas(1, 1), false);
    if (!gl) throw new Error('Exporting needs WebGL2, but the browser did not create a context');
    const maxSide = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), ...gl.getParameter(gl.MAX_VIEWPORT_DIMS));
    this.device = new Device(gl);
    this.target = new RenderTarget(this.device, 'rgba8unorm', { filter: 'linear' });
    if (Math.max(width, height) <= maxSide) this.target.resize(width, height);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
      this.dispose();
      throw new RangeError(
        `This GPU cannot render ${width}×${height}; its limit is ${maxSide} pixels per side, if it has enough memory`,
      );
    }
    this.#sceneRenderer = new CompositingSceneRenderer(this.device);
  }

  /** Stays `true` after the context is restored, because `target` is invalid from then on. */
  get hasLostContext(): boolean {
    return this.device.gl.isContextLost() || this.device.generation > 0;
  }

  render(scene: ValidatedScene, time: number): void {
    const { width, height, framebuffer } = this.target;
    this.#sceneRenderer.render(scene, { time, width, height }, framebuffer);
  }

  dispose(): void {
    this.device.dispose();
    loseContext(this.device.gl);
  }
}
