import type { CpuEffect, CpuLayerRendererFactory } from '../../effects/common/cpu-effect.ts';
import { CpuRasterProcessor, sampleRaster, shadePixels, toBackdropRaster } from '../../effects/common/raster-cpu.ts';
import { applyGaussianBlur } from '../common/gaussian-blur.ts';
import { type BlurParams, type blurParams, schema } from './schema.ts';

const createBlurRenderer: CpuLayerRendererFactory<BlurParams> = () => {
  const processor = new CpuRasterProcessor();
  return (frame, pixels, rows, backdrop) => {
    processor.beginFrame();
    const blurred = applyGaussianBlur(processor, toBackdropRaster(backdrop, frame), frame, frame.params.radius);
    shadePixels(pixels, frame.width, rows, (color, x, y) => sampleRaster(color, blurred, x, y));
  };
};

export const cpuEffect: CpuEffect<typeof blurParams> = { schema, getRendererFactory: () => createBlurRenderer };
