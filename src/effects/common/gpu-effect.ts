import type { LayerCompositor } from '../../gl/layer-compositor.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import type { Texture } from '../../gl/texture.ts';
import type { Frame } from '../../scene/frame.ts';
import {
  createLayer,
  type EffectSchema,
  getEffectSchema,
  type Layer,
  registerEffectSchema,
  type ValidatedLayer,
} from '../../scene/layer.ts';
import type { ObjectSchema, Values } from '../../schema/validation.ts';

/**
 * Draws one frame of a layer to `output`. `backdrop` holds the layers below as premultiplied `rgba8unorm` of the frame's
 * size, bottom row first, with linear filtering. It is set if the schema's `readsBackdrop` is true and there are any.
 * A filter always receives it, downscaled if its schema allows that; a group receives its composited children.
 */
export type GpuLayerRenderer<Params> = (frame: Frame<Params>, output: LayerCompositor, backdrop?: Texture) => void;

/** Allocates a layer's state and GL objects. */
export type GpuLayerRendererFactory<Params> = (resources: ResourceScope) => GpuLayerRenderer<Params>;

/** A function of one pixel's colour and position, which the compositor adds to the shader that draws its input. */
export interface PixelOperation {
  /** Defines `vec4 <functionName>(vec4 color, vec2 pixel)` on premultiplied colours. Transparent must map to itself. */
  readonly glsl: string;
  readonly functionName: string;
  readonly uniforms: object;
}

export interface GpuEffect<Name extends string = string, Params extends ObjectSchema = ObjectSchema> {
  readonly schema: EffectSchema<Name, Params>;
  /** A layer keeps its state for as long as this returns the same factory. */
  getRendererFactory(params: Values<Params>): GpuLayerRendererFactory<Values<Params>>;
  /**
   * If this effect cannot render `layer`, imports the one in `extended.ts` that replaces it. That keeps styles and
   * features that are off by default out of a page's initial bundle. `layer` may hold tracks.
   */
  loadExtended?(layer: Values<Params>): Promise<{ gpuEffect: GpuEffect<Name, Params> }> | undefined;
  /** For a per-pixel filter, whose renderer only copies its input. */
  getPixelOperation?(frame: Frame<Values<Params>>): PixelOperation;
  /** Whether the renderer calls `LayerCompositor.drawOver`. `layer` may hold tracks. */
  hasOverdraw?(layer: Values<Params>): boolean;
}

/** The GPU implementation of each schema. Keyed by identity, so redefining a name leaves existing layers unchanged. */
const gpuEffectRegistry = new WeakMap<EffectSchema, GpuEffect>();

/** Does not replace an extended effect. */
export function registerGpuEffect<Name extends string, Params extends ObjectSchema>(
  effect: GpuEffect<Name, Params>,
): void {
  const { schema } = effect as unknown as GpuEffect;
  registerEffectSchema(schema);
  const registered = gpuEffectRegistry.get(schema);
  if (!registered || registered.loadExtended) gpuEffectRegistry.set(schema, effect as unknown as GpuEffect);
}

/** Returns `undefined` if the layer's schema is loaded but its GPU implementation is not, as after `parseScene`. */
export function findGpuEffect(layer: ValidatedLayer): GpuEffect | undefined {
  return gpuEffectRegistry.get(getEffectSchema(layer));
}

/** The body of an effect function such as `plasma()`. */
export function createGpuLayer<Name extends string, Params extends ObjectSchema>(
  effect: GpuEffect<Name, Params>,
  input: unknown,
): Layer<Name, Params> {
  registerGpuEffect(effect);
  // Colours that need computed style stay unresolved until `mount` validates the layer.
  return createLayer(effect.schema, input, (color) => color);
}
