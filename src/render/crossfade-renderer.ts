import fragment from '../../shaders/player/crossfade.frag';
import type { Device } from '../gl/device.ts';
import type { ProgramSource } from '../gl/program.ts';
import { RenderTarget } from '../gl/render-target.ts';
import type { FrameRequest } from '../scene/frame.ts';
import type { ValidatedScene } from '../scene/validate.ts';
import type { GpuSceneRenderer } from './gpu-scene-renderer.ts';

const CROSSFADE_PROGRAM: ProgramSource<{ uInput: WebGLTexture; uViewportSize: readonly number[] }> = { fragment };

/** An image and the weight with which it was last blended. */
interface WeightedImage {
  readonly target: RenderTarget;
  weight: number;
}

/**
 * One cross-fade: blends an outgoing scene over the drawing buffer. If it interrupts another fade, that fade's last
 * outgoing image stays mixed in as a still, so the output is continuous and at most two scenes are ever rendered.
 */
export class CrossfadeRenderer {
  readonly #device: Device;
  readonly #renderer: GpuSceneRenderer;
  readonly #generation: number;
  #outgoing?: WeightedImage;
  readonly #residual?: WeightedImage;

  /** Takes ownership of `renderer`, which holds the outgoing scene's state, and of the image of `interrupted`. */
  constructor(device: Device, renderer: GpuSceneRenderer, interrupted?: CrossfadeRenderer) {
    this.#device = device;
    this.#renderer = renderer;
    this.#generation = device.generation;
    if (!interrupted || interrupted.#isStale) return;
    this.#residual = interrupted.#outgoing;
    interrupted.#outgoing = undefined;
  }

  /** Blends `scene` over the drawing buffer with `weight`. After a context restoration the fade is skipped. */
  render(scene: ValidatedScene, request: FrameRequest, weight: number): void {
    if (this.#isStale || this.#device.gl.isContextLost()) return;
    this.#outgoing ??= { target: new RenderTarget(this.#device, 'rgba8unorm', { filter: 'linear' }), weight };
    const { target } = this.#outgoing;
    this.#outgoing.weight = weight;
    target.resize(request.width, request.height);
    this.#renderer.render(scene, request, target.framebuffer);
    if (this.#residual) this.#blendImage(this.#residual, target.framebuffer, request);
    this.#blendImage(this.#outgoing, null, request);
  }

  dispose(): void {
    this.#renderer.dispose();
    if (this.#isStale) return;
    this.#outgoing?.target.dispose();
    this.#residual?.target.dispose();
  }

  get #isStale(): boolean {
    return this.#generation !== this.#device.generation;
  }

  #blendImage(image: WeightedImage, framebuffer: WebGLFramebuffer | null, { width, height }: FrameRequest): void {
    const { gl } = this.#device;
    gl.blendColor(0, 0, 0, image.weight);
    this.#device.draw({
      program: CROSSFADE_PROGRAM,
      uniformGroups: [{ uInput: image.target.handle, uViewportSize: [width, height] }],
      framebuffer,
      viewport: [0, 0, width, height],
      blend: [gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA, gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA],
    });
  }
}
