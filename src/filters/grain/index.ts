import glsl from '../../../shaders/filters/grain.glsl';
import { drawInput } from '../../effects/common/draw-input.ts';
import { createGpuLayer, type GpuEffect, type GpuLayerRendererFactory } from '../../effects/common/gpu-effect.ts';
import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { getGrainNoise } from './noise.ts';
import { type GrainParams, type grainParams, schema } from './schema.ts';

export type GrainOptions = Inputs<typeof grainParams>;
export type GrainLayer = Layer<'grain', typeof grainParams>;

const createGrainRenderer: GpuLayerRendererFactory<GrainParams> = () => drawInput;

export const gpuEffect: GpuEffect<'grain', typeof grainParams> = {
  schema,
  getRendererFactory: () => createGrainRenderer,
  getPixelOperation(frame) {
    const { seed, frequency, amplitude } = getGrainNoise(frame);
    return {
      glsl,
      functionName: frequency < 1 ? 'applyInterpolatedGrain' : 'applyPixelGrain',
      uniforms: { uGrainSeed: seed, uGrainFrequency: frequency, uGrainAmplitude: amplitude },
    };
  },
};

/** A filter that adds film grain to the layers below it. With `speed: 0` the grain is static. */
export function grain(options: GrainOptions = {}): GrainLayer {
  return createGpuLayer(gpuEffect, options);
}
