import glsl from '../../../shaders/filters/halftone.glsl';
import { drawInput } from '../../effects/common/draw-input.ts';
import { createGpuLayer, type GpuEffect, type GpuLayerRendererFactory } from '../../effects/common/gpu-effect.ts';
import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { type HalftoneParams, type halftoneParams, schema } from './schema.ts';
import { getHalftoneScreen } from './screen.ts';

export type HalftoneOptions = Inputs<typeof halftoneParams>;
export type HalftoneLayer = Layer<'halftone', typeof halftoneParams>;

const createHalftoneRenderer: GpuLayerRendererFactory<HalftoneParams> = () => drawInput;

export const gpuEffect: GpuEffect<'halftone', typeof halftoneParams> = {
  schema,
  getRendererFactory: () => createHalftoneRenderer,
  getPixelOperation(frame) {
    const { origin, axis, spacing, ink, background } = getHalftoneScreen(frame);
    return {
      glsl,
      functionName: ink ? 'applyInkHalftone' : 'applyColorHalftone',
      uniforms: {
        uHalftoneGrid: [...origin, ...axis],
        uHalftoneSpacing: spacing,
        uHalftoneInk: ink ?? background,
        uHalftoneBackground: background,
      },
    };
  },
};

/** A filter that reproduces the layers below it with a screen of dots. */
export function halftone(options: HalftoneOptions = {}): HalftoneLayer {
  return createGpuLayer(gpuEffect, options);
}
