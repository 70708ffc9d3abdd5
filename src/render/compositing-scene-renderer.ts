import { drawInput } from '../effects/common/draw-input.ts';
import { findGpuEffect, type GpuEffect } from '../effects/common/gpu-effect.ts';
import type { Device } from '../gl/device.ts';
import { LayerCompositor, type LayerPass } from '../gl/layer-compositor.ts';
import type { RenderTarget } from '../gl/render-target.ts';
import { RenderTargetPool } from '../gl/render-target-pool.ts';
import type { FrameRequest } from '../scene/frame.ts';
import { hasMask } from '../scene/layer.ts';
import type { ValidatedScene } from '../scene/validate.ts';
import { FusedCompositor, type FusedStep } from './fused-compositor.ts';
import {
  createGpuLayerInstances,
  type GpuLayerInstance,
  type GpuLayerInstances,
  GpuSceneRenderer,
  requiresIsolation,
} from './gpu-scene-renderer.ts';
import { createGpuMaskRenderer, type GpuMask } from './mask-gpu.ts';
import { getChildScene, type LayerNode, planStages, replacesBackdrop, type Stage } from './stages.ts';

/** A layer's instance, with the state that only compositing needs. */
interface CompositedInstance extends GpuLayerInstance {
  renderMask?: ReturnType<typeof createGpuMaskRenderer>;
  children?: GpuLayerInstances;
}

/** A layer with everything that drawing it needs. */
interface LayerDraw extends LayerNode {
  readonly effect: GpuEffect;
  readonly instance: CompositedInstance;
  readonly mask?: GpuMask;
  /** The per-pixel filters that follow it and are applied in its shader. */
  readonly fusedFilters: LayerDraw[];
}

interface GpuStage extends Omit<Stage, 'nodes'> {
  readonly draws: LayerDraw[];
}

/**
 * Whether the per-pixel filter `filter` can be applied in the last shader of `stage`, which must be the only one that
 * writes each pixel. One shader cannot hold a filter twice, since its uniforms would collide.
 */
function canFuse({ draws }: GpuStage, filter: LayerDraw): boolean {
  if (draws.length !== 1 || !filter.effect.getPixelOperation || !replacesBackdrop(filter)) return false;
  const [host] = draws;
  const writesAllPixels = host.schema.isFilter ? replacesBackdrop(host) && !host.mask : host.index === 0;
  const isDuplicate = [host, ...host.fusedFilters].some(({ effect }) => effect === filter.effect);
  return writesAllPixels && !isDuplicate && !host.effect.hasOverdraw?.(host.layer);
}

function getFilterStep({ effect, frame, mask }: LayerDraw): FusedStep {
  const action = effect.getPixelOperation?.(frame) as FusedStep['action'];
  return { action, opacity: frame.params.opacity, mask };
}

/** The steps that apply a layer's own mask and per-pixel operation, and a filter's opacity. */
function getOwnSteps(draw: LayerDraw, backdrop?: RenderTarget): FusedStep[] {
  const { effect, frame, mask } = draw;
  const { opacity } = frame.params;
  if (replacesBackdrop(draw)) {
    if (effect.getPixelOperation) return [getFilterStep(draw)];
    return backdrop && (mask || opacity < 1) ? [{ action: { backdrop: backdrop.handle }, opacity, mask }] : [];
  }
  const steps: FusedStep[] = effect.getPixelOperation ? [{ action: effect.getPixelOperation(frame), opacity: 1 }] : [];
  return mask ? [...steps, { action: 'mask', opacity: 1, mask }] : steps;
}

/** Adds filters, masks, groups and backdrop reads to the scene renderer. Other layers are drawn with no extra pass. */
export class CompositingSceneRenderer extends GpuSceneRenderer {
  readonly #pool: RenderTargetPool;

  constructor(device: Device) {
    super(device);
    this.#pool = new RenderTargetPool(device);
  }

  override dispose(): void {
    super.dispose();
    this.#pool.endFrame();
  }

  protected override renderLayers(
    scene: ValidatedScene,
    request: FrameRequest,
    framebuffer: WebGLFramebuffer | null,
  ): void {
    try {
      this.#renderList(scene, request, this.instances, framebuffer);
    } finally {
      this.#pool.endFrame();
    }
  }

  #renderList(
    scene: ValidatedScene,
    request: FrameRequest,
    instances: GpuLayerInstances,
    framebuffer: WebGLFramebuffer | null,
  ): void {
    instances.truncate(scene.layers.length);
    const stages = this.#prepareStages(planStages(scene, request), instances);
    let backdrop: RenderTarget | undefined;
    for (const stage of stages) {
      const { draws, width, height } = stage;
      const target = stage === stages.at(-1) ? undefined : this.#pool.acquire(width, height);
      const output = target?.framebuffer ?? framebuffer;
      if (draws.length === 0) this.device.clear(output);
      for (const draw of draws) this.#renderLayer(draw, request, output, draw === draws[0] ? backdrop : undefined);
      this.#pool.release(backdrop);
      backdrop = target;
    }
  }

  /** Renders the masks, and merges each per-pixel filter into the previous stage where that is possible. */
  #prepareStages(stages: readonly Stage[], instances: GpuLayerInstances): GpuStage[] {
    const merged: GpuStage[] = [];
    for (const { nodes, width, height } of stages) {
      const draws = nodes.map((node) => this.#prepareLayer(node, instances));
      const previous = merged.at(-1);
      if (previous && canFuse(previous, draws[0])) {
        previous.draws[0].fusedFilters.push(draws[0]);
        previous.draws.push(...draws.slice(1));
      } else {
        merged.push({ draws, width, height });
      }
    }
    return merged;
  }

  #prepareLayer(node: LayerNode, instances: GpuLayerInstances): LayerDraw {
    const effect = findGpuEffect(node.layer) as GpuEffect;
    const instance: CompositedInstance = instances.get(node.index, effect.getRendererFactory(node.frame.params));
    if (!hasMask(node.layer)) return { ...node, effect, instance, fusedFilters: [] };
    instance.renderMask ??= createGpuMaskRenderer(instance.resources);
    return { ...node, effect, instance, mask: instance.renderMask(node.frame), fusedFilters: [] };
  }

  #renderLayer(
    draw: LayerDraw,
    request: FrameRequest,
    framebuffer: WebGLFramebuffer | null,
    backdrop?: RenderTarget,
  ): void {
    const { index, layer, frame, instance, mask } = draw;
    const { width, height, params } = frame;
    const isReplacing = replacesBackdrop(draw);
    const offscreen = this.#renderOffscreen(draw, request, backdrop);

    // Initialize the pixels that the layer blends with, and those that its mask's scissor skips.
    if (backdrop && (!isReplacing || mask?.bounds))
      this.device.blit(backdrop.framebuffer, framebuffer, backdrop.width, backdrop.height);
    else if (index === 0 && mask?.bounds) this.device.clear(framebuffer);

    const blend = isReplacing || index === 0 ? undefined : params.blend;
    const pass: LayerPass = { framebuffer, width, height, opacity: isReplacing ? 1 : params.opacity, blend };
    const steps = [...getOwnSteps(draw, backdrop), ...draw.fusedFilters.map(getFilterStep)];
    const output =
      steps.length > 0
        ? new FusedCompositor(this.device, pass, steps, mask?.bounds)
        : new LayerCompositor(this.device, pass);
    if (requiresIsolation(layer)) drawInput(frame, output, offscreen?.textures[0]);
    else instance.render(frame, output, (offscreen ?? backdrop)?.textures[0]);
    this.#pool.release(offscreen);
  }

  /** Renders a group's children, or a layer that requires isolation, on transparency. */
  #renderOffscreen(draw: LayerDraw, request: FrameRequest, backdrop?: RenderTarget): RenderTarget | undefined {
    const { layer, frame, instance } = draw;
    const { width, height } = frame;
    const childScene = getChildScene(draw, request);
    if (!childScene && !requiresIsolation(layer)) return undefined;
    const target = this.#pool.acquire(width, height);
    const { framebuffer } = target;
    if (childScene) {
      instance.children ??= instance.resources.add(createGpuLayerInstances(this.device));
      this.#renderList(...childScene, instance.children, framebuffer);
    } else {
      const output = new LayerCompositor(this.device, { framebuffer, width, height, opacity: 1 });
      instance.render(frame, output, backdrop?.textures[0]);
    }
    return target;
  }
}
