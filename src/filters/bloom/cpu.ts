import type { CpuEffect, CpuLayerRendererFactory } from '../../effects/common/cpu-effect.ts';
import {
  CpuRasterProcessor,
  fetchTexel,
  fromLinearLight,
  sampleRaster,
  shadePixels,
  toBackdropRaster,
  toLinearLight,
} from '../../effects/common/raster-cpu.ts';
import { lerp } from '../../util/scalar.ts';
import { computeGlow } from './glow.ts';
import { type BloomParams, type bloomParams, schema } from './schema.ts';

const createBloomRenderer: CpuLayerRendererFactory<BloomParams> = () => {
  const processor = new CpuRasterProcessor();
  const glowColor = new Float32Array(4);
  return (frame, pixels, rows, backdrop) => {
    const input = toBackdropRaster(backdrop, frame);
    const glow = computeGlow(processor, input, frame);
    const encoded = processor.runPass(glow, (color, x, y) => {
      fetchTexel(color, glow, x, y);
      for (let channel = 0; channel < 3; channel++) {
        const light = frame.params.intensity * color[channel];
        color[channel] = fromLinearLight(light / (1 + light));
      }
      color[3] = Math.max(color[0], color[1], color[2]);
    });
    shadePixels(pixels, frame.width, rows, (color, x, y) => {
      fetchTexel(color, input, x, y);
      sampleRaster(glowColor, encoded, x, y);
      for (let channel = 0; channel < 3; channel++) {
        color[channel] = fromLinearLight(lerp(toLinearLight(color[channel]), 1, toLinearLight(glowColor[channel])));
      }
      color[3] = lerp(color[3], 1, glowColor[3]);
    });
  };
};

export const cpuEffect: CpuEffect<typeof bloomParams> = { schema, getRendererFactory: () => createBloomRenderer };
