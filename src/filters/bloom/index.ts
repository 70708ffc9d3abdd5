import fragment from '../../../shaders/filters/bloom.frag';
import encodeFragment from '../../../shaders/filters/bloom-encode.frag';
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
import { computeGlow } from './glow.ts';
import { type BloomParams, type bloomParams, schema } from './schema.ts';

export type BloomOptions = Inputs<typeof bloomParams>;
export type BloomLayer = Layer<'bloom', typeof bloomParams>;

const ENCODE_PROGRAM: ProgramSource<{ uGlow: WebGLTexture; uIntensity: number }> = { fragment: encodeFragment };
const PROGRAM: ProgramSource<RasterUniforms & { uBackdrop: WebGLTexture }> = { fragment };

const createBloomRenderer: GpuLayerRendererFactory<BloomParams> = (resources) => {
  // The sRGB format stores linear light with more precision near black.
  const processor = new GpuRasterProcessor(resources, selectHighPrecisionFormat(resources, 'rgba8unorm-srgb'));
  const encoder = new GpuRasterProcessor(resources, 'rgba8unorm');
  return (frame, output, backdrop) => {
    const input = toBackdropRaster(backdrop, frame);
    const glow = computeGlow(processor, input, frame);
    encoder.beginFrame();
    const encoded = encoder.runPass(glow, ENCODE_PROGRAM, { uGlow: glow.storage, uIntensity: frame.params.intensity });
    output.draw(PROGRAM, { ...getRasterUniforms(encoded), uBackdrop: input.storage });
  };
};

export const gpuEffect: GpuEffect<'bloom', typeof bloomParams> = {
  schema,
  getRendererFactory: () => createBloomRenderer,
};

/** A filter that spreads the light of the bright parts of the layers below it. */
export function bloom(options: BloomOptions = {}): BloomLayer {
  return createGpuLayer(gpuEffect, options);
}
