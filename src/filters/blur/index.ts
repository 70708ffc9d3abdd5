import fragment from '../../../shaders/filters/upsample.frag';
import { createGpuLayer, type GpuEffect, type GpuLayerRendererFactory } from '../../effects/common/gpu-effect.ts';
import {
  GpuRasterProcessor,
  getRasterUniforms,
  type RasterUniforms,
  selectHighPrecisionFormat,
  toBackdropRaster,
} from '../../effects/common/raster-gpu.ts';
import type { ProgramSource } from '../../gl/program.ts';
import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { applyGaussianBlur } from '../common/gaussian-blur.ts';
import { type BlurParams, type blurParams, schema } from './schema.ts';

export type BlurOptions = Inputs<typeof blurParams>;
export type BlurLayer = Layer<'blur', typeof blurParams>;

const PROGRAM: ProgramSource<RasterUniforms> = { fragment };

const createBlurRenderer: GpuLayerRendererFactory<BlurParams> = (resources) => {
  const processor = new GpuRasterProcessor(resources, selectHighPrecisionFormat(resources, 'rgba8unorm'));
  return (frame, output, backdrop) => {
    processor.beginFrame();
    const blurred = applyGaussianBlur(processor, toBackdropRaster(backdrop, frame), frame, frame.params.radius);
    output.draw(PROGRAM, getRasterUniforms(blurred));
  };
};

export const gpuEffect: GpuEffect<'blur', typeof blurParams> = {
  schema,
  getRendererFactory: () => createBlurRenderer,
};

/** A filter that applies a Gaussian blur to the layers below it. */
export function blur(options: BlurOptions = {}): BlurLayer {
  return createGpuLayer(gpuEffect, options);
}
