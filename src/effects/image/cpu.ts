import type { ImageSource } from '../../schema/image.ts';
import { clamp } from '../../util/scalar.ts';
import type { CpuEffect, CpuLayerRendererFactory } from '../common/cpu-effect.ts';
import { type CpuRaster, CpuRasterProcessor, sampleRaster, shadePixels } from '../common/raster-cpu.ts';
import { createImageMinifier, getImagePlacement } from './placement.ts';
import { type ImageParams, type imageParams, schema } from './schema.ts';

function premultiply({ data }: ImageSource): CpuRaster['storage'] {
  const pixels = new Uint8ClampedArray(data);
  for (let alphaOffset = 3; alphaOffset < data.length; alphaOffset += 4) {
    for (let offset = alphaOffset - 3; offset < alphaOffset; offset++) pixels[offset] *= data[alphaOffset] / 255;
  }
  return pixels;
}

const createImageRenderer: CpuLayerRendererFactory<ImageParams> = () => {
  const minify = createImageMinifier(new CpuRasterProcessor(), premultiply);

  return (frame, pixels, rows) => {
    const { source } = frame.params;
    const { center, size, rotation, reduction } = getImagePlacement(frame);
    const raster = minify(source, reduction);
    const getCoverage = (offset: number, side: number): number =>
      clamp(side / 2 - Math.abs(offset) + 0.5, 0, Math.min(side, 1));
    shadePixels(pixels, frame.width, rows, (color, x, y) => {
      const offsetX = rotation[0] * (x - center[0]) + rotation[1] * (y - center[1]);
      const offsetY = rotation[0] * (y - center[1]) - rotation[1] * (x - center[0]);
      const coverage = getCoverage(offsetX, size[0]) * getCoverage(offsetY, size[1]);
      if (coverage > 0) {
        sampleRaster(
          color,
          raster,
          (offsetX / size[0] + 0.5) * source.width,
          (offsetY / size[1] + 0.5) * source.height,
        );
      }
      for (let channel = 0; channel < 4; channel++) color[channel] *= coverage;
    });
  };
};

export const cpuEffect: CpuEffect<typeof imageParams> = { schema, getRendererFactory: () => createImageRenderer };
