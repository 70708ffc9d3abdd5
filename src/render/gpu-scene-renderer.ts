import {
  findGpuEffect,
  type GpuEffect,
  type GpuLayerRenderer,
  type GpuLayerRendererFactory,
} from '../effects/common/gpu-effect.ts';
import type { Device } from '../gl/device.ts';
import { LayerCompositor } from '../gl/layer-compositor.ts';
import { ResourceScope } from '../gl/resource-scope.ts';
import { evaluateLayer } from '../scene/evaluate.ts';
import type { FrameRequest } from '../scene/frame.ts';
import { getEffectSchema, hasMask, type ValidatedLayer } from '../scene/layer.ts';
import type { ValidatedScene } from '../scene/validate.ts';
import { LayerInstanceCache } from './layer-instances.ts';

export interface GpuLayerInstance {
  readonly resources: ResourceScope;
  readonly render: GpuLayerRenderer<ValidatedLayer>;
}

export type GpuLayerInstances = LayerInstanceCache<GpuLayerRendererFactory<ValidatedLayer>, GpuLayerInstance>;

export function createGpuLayerInstances(device: Device): GpuLayerInstances {
  return new LayerInstanceCache(
    (createRenderer) => {
      const resources = new ResourceScope(device);
      return { resources, render: createRenderer(resources) };
    },
    ({ resources }) => resources.dispose(),
  );
}

/** Whether a layer's draws overlap in a way that blending them one by one would composite incorrectly. */
export function requiresIsolation(layer: ValidatedLayer): boolean {
  const isSourceOver = layer.opacity === 1 && layer.blend === 'normal' && !hasMask(layer);
  return !isSourceOver && !!findGpuEffect(layer)?.hasOverdraw?.(layer);
}

/** Whether `scene` needs `CompositingSceneRenderer`, which other scenes do not have to load. */
export function requiresCompositing({ layers }: ValidatedScene): boolean {
  return layers.some((layer, index) => {
    const { isFilter, getChildren, readsBackdrop } = getEffectSchema(layer);
    return (
      isFilter || getChildren || hasMask(layer) || (index > 0 && readsBackdrop?.(layer)) || requiresIsolation(layer)
    );
  });
}

/** Renders scenes on a device by blending each layer directly into the output, and owns the state of the layers. */
export class GpuSceneRenderer {
  protected readonly device: Device;
  protected readonly instances: GpuLayerInstances;
  #generation: number;

  constructor(device: Device) {
    this.device = device;
    this.instances = createGpuLayerInstances(device);
    this.#generation = device.generation;
  }

  /** Renders to the bottom left corner of `framebuffer`, by default the drawing buffer. A lost context is a no-op. */
  render(scene: ValidatedScene, request: FrameRequest, framebuffer: WebGLFramebuffer | null = null): void {
    const { gl, generation } = this.device;
    if (request.width === 0 || request.height === 0 || gl.isContextLost()) return;
    if (this.#generation !== generation) this.dispose();
    this.#generation = generation;
    try {
      this.renderLayers(scene, request, framebuffer);
    } catch (error) {
      // A context loss during the frame surfaces as a link failure. The caller redraws after restoration.
      if (!gl.isContextLost()) throw error;
    }
  }

  /** Frees the state of all layers. The renderer stays usable. */
  dispose(): void {
    this.instances.dispose();
  }

  protected renderLayers(scene: ValidatedScene, request: FrameRequest, framebuffer: WebGLFramebuffer | null): void {
    const { width, height } = request;
    this.instances.truncate(scene.layers.length);
    if (scene.layers.length === 0) this.device.clear(framebuffer);
    scene.layers.forEach((layer, index) => {
      const frame = evaluateLayer(layer, scene, request);
      const { opacity, blend } = frame.params;
      const pass = { framebuffer, width, height, opacity, blend: index > 0 ? blend : undefined };
      const factory = (findGpuEffect(layer) as GpuEffect).getRendererFactory(frame.params);
      this.instances.get(index, factory).render(frame, new LayerCompositor(this.device, pass));
    });
  }
}
