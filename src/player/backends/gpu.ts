import { findGpuEffect, registerGpuEffect } from '../../effects/common/gpu-effect.ts';
import { findEffectDefinition } from '../../effects/custom/definition.ts';
import { type Canvas, resizeCanvas } from '../../gl/canvas.ts';
import type { Device } from '../../gl/device.ts';
import { RenderTarget } from '../../gl/render-target.ts';
import type { CompositingSceneRenderer } from '../../render/compositing-scene-renderer.ts';
import type { CrossfadeRenderer } from '../../render/crossfade-renderer.ts';
import { GpuSceneRenderer, requiresCompositing } from '../../render/gpu-scene-renderer.ts';
import type { FrameRequest } from '../../scene/frame.ts';
import { flattenLayers, getEffectSchema, type ValidatedLayer } from '../../scene/layer.ts';
import type { ValidatedScene } from '../../scene/validate.ts';
import type { RenderLoopListener } from '../playback-state.ts';
import { acquireDevice } from './context-pool.ts';
import type { Fade, RenderBackend } from './render-backend.ts';

/** Chrome shrinks a drawing buffer with more pixels than a square of this side. */
const MAX_SQUARE_SIDE = 5760;

/** The cost of a smaller frame is not measured in advance, since it does not block the page for long. */
const MIN_MEASURED_PIXEL_COUNT = 250_000;

// Loaded by the first scene or fade that needs them.
let Compositing: typeof CompositingSceneRenderer | undefined;
let Crossfade: typeof CrossfadeRenderer | undefined;

function createSceneRenderer(device: Device): GpuSceneRenderer {
  return new (Compositing ?? GpuSceneRenderer)(device);
}

/** The values that select a layer's programs: its schema, its enums, and which optional parameters it has. */
function getProgramKey(layer: ValidatedLayer): unknown[] {
  const schema = getEffectSchema(layer);
  const enums = Object.entries(layer).map(([name, value]) => schema.params[name]?.metadata?.kind === 'choice' && value);
  return [schema, ...enums];
}

class GpuBackend implements RenderBackend {
  readonly maxPixelCount = MAX_SQUARE_SIDE ** 2;
  readonly maxSideLength: number;
  frameCostMs?: number;
  readonly #canvas: Canvas;
  readonly #device: Device;
  readonly #releaseDevice: () => void;
  /** Set if the device is shared, to copy each frame to the canvas. */
  readonly #context2d?: CanvasRenderingContext2D;
  #renderer: GpuSceneRenderer;
  #fade?: Fade;
  #crossfade?: CrossfadeRenderer;
  #programKey: unknown[] = [];
  #hasRendered = false;
  #isDisposed = false;

  constructor(canvas: Canvas, device: Device, releaseDevice: () => void) {
    const { gl } = device;
    this.#canvas = canvas;
    this.#device = device;
    this.#releaseDevice = releaseDevice;
    this.#renderer = createSceneRenderer(device);
    if (gl.canvas !== canvas) this.#context2d = canvas.getContext('2d') as CanvasRenderingContext2D;
    const maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 2048;
    this.maxSideLength = Math.min(maxTextureSize, this.#context2d ? MAX_SQUARE_SIDE : 16384);
  }

  prepare(scene: ValidatedScene, request: FrameRequest, hasFade: boolean): Promise<unknown> | undefined {
    const layers = flattenLayers(scene.layers);
    if (!layers.every(findGpuEffect))
      return import('../../manifest/load.ts').then(({ loadGpuEffects }) => loadGpuEffects(scene));
    const extendedEffects = layers.flatMap((layer) => findGpuEffect(layer)?.loadExtended?.(layer) ?? []);
    const imports: Promise<void>[] = extendedEffects.map(async (module) => registerGpuEffect((await module).gpuEffect));
    if (!Compositing && requiresCompositing(scene)) {
      imports.push(
        import('../../render/compositing-scene-renderer.ts').then((module) => {
          Compositing = module.CompositingSceneRenderer;
        }),
      );
    }
    if (imports.length > 0) return Promise.all(imports);
    const preparation = this.#compilePrograms(scene, layers, request) ?? this.#warmUp(scene, request);
    if (preparation || !hasFade || Crossfade) return preparation;
    return import('../../render/crossfade-renderer.ts').then((module) => {
      Crossfade = module.CrossfadeRenderer;
    });
  }

  draw(scene: ValidatedScene, request: FrameRequest, fade?: Fade): boolean {
    const { gl } = this.#device;
    if (gl.isContextLost()) return false;
    const { width, height } = request;
    const source = gl.canvas;
    resizeCanvas(this.#canvas, width, height);
    resizeCanvas(source, Math.max(source.width, width), Math.max(source.height, height));
    if (fade !== this.#fade) this.#replaceFade(fade);
    this.#render(scene, request, null);
    if (fade) this.#crossfade?.render(fade.from.scene, { ...request, phases: fade.from.phases }, fade.weight);
    if (this.#context2d) {
      this.#context2d.globalCompositeOperation = 'copy';
      this.#context2d.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
    }
    return !gl.isContextLost();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#crossfade?.dispose();
    this.#renderer.dispose();
    this.#releaseDevice();
  }

  /** Finds the scene's programs with a dry run, and compiles them together without blocking. */
  #compilePrograms(scene: ValidatedScene, layers: ValidatedLayer[], request: FrameRequest): Promise<void> | undefined {
    const device = this.#device;
    const { width, height } = request;
    // A custom shader can fail to compile, so it is checked even while hidden, and synchronously if `set` can throw.
    const hasCustomShader = layers.some(findEffectDefinition);
    if (!hasCustomShader && !(width && height)) return undefined;
    const key = layers.flatMap(getProgramKey);
    if (key.every((value, index) => value === this.#programKey[index])) return undefined;
    this.#programKey = key;
    if (this.#hasRendered && !hasCustomShader && !device.canCompileInParallel) return undefined;

    // The dry run has its own renderer, because a simulation would count the skipped steps as done.
    const renderer = createSceneRenderer(device);
    const dryRunRequest = { ...request, width: width || 1, height: height || 1 };
    try {
      const programs = device.collectPrograms(() => renderer.render(scene, dryRunRequest));
      if (programs.length > 0 && !(this.#hasRendered && hasCustomShader)) return device.waitForPrograms(programs);
      for (const program of programs) program.finishLinking();
    } catch (error) {
      this.#programKey = [];
      throw error;
    } finally {
      renderer.dispose();
    }
    return undefined;
  }

  /**
   * A software rasteriser generates machine code at each program's first draw, and without GPU compositing the thread
   * waits for every frame of the canvas. So the first frame is rendered off screen, and awaited with a fence.
   */
  #warmUp(scene: ValidatedScene, request: FrameRequest): Promise<void> | undefined {
    const pixelCount = request.width * request.height;
    if (this.#hasRendered || this.#device.canCompileInParallel || !pixelCount) return undefined;
    return this.#renderOffscreen(scene, request).then(async () => {
      // Only a second frame shows the cost without code generation.
      if (pixelCount > MIN_MEASURED_PIXEL_COUNT && !this.#isDisposed)
        this.frameCostMs = await this.#renderOffscreen(scene, request);
    });
  }

  /** Resolves to the milliseconds that the frame took. */
  async #renderOffscreen(scene: ValidatedScene, request: FrameRequest): Promise<number> {
    const start = performance.now();
    const target = new RenderTarget(this.#device, 'rgba8unorm');
    target.resize(request.width, request.height);
    try {
      this.#render(scene, request, target.framebuffer);
    } finally {
      target.dispose();
    }
    await this.#device.waitForIdle();
    return performance.now() - start;
  }

  #render(scene: ValidatedScene, request: FrameRequest, framebuffer: WebGLFramebuffer | null): void {
    if (Compositing && !(this.#renderer instanceof Compositing) && requiresCompositing(scene)) {
      this.#renderer.dispose();
      this.#renderer = createSceneRenderer(this.#device);
    }
    this.#renderer.render(scene, request, framebuffer);
    this.#hasRendered = true;
  }

  #replaceFade(fade?: Fade): void {
    const interrupted = this.#crossfade;
    this.#fade = fade;
    // The outgoing scene keeps its renderer, so that its simulations continue without a replay.
    this.#crossfade = fade && Crossfade && new Crossfade(this.#device, this.#renderer, interrupted);
    if (fade) this.#renderer = createSceneRenderer(this.#device);
    interrupted?.dispose();
  }
}

/** Returns `undefined`, with `canvas` unchanged, if WebGL2 is unavailable. */
export function createGpuBackend(canvas: Canvas, listener: RenderLoopListener): RenderBackend | undefined {
  const acquired = acquireDevice(canvas, listener);
  return acquired && new GpuBackend(canvas, ...acquired);
}
