import fragment from '../../../shaders/image/image.frag';
import { uploadImage } from '../../gl/image-texture.ts';
import type { ProgramSource } from '../../gl/program.ts';
import type { Layer } from '../../scene/layer.ts';
import type { ImageSource } from '../../schema/image.ts';
import type { Inputs } from '../../schema/validation.ts';
import { createGpuLayer, type GpuEffect, type GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import { GpuRasterProcessor, getRasterUniforms, type RasterUniforms } from '../common/raster-gpu.ts';
import { createImageMinifier, getImageBounds, getImagePlacement } from './placement.ts';
import { type ImageParams, type imageParams, schema } from './schema.ts';

export type ImageOptions = Inputs<typeof imageParams>;
export type ImageLayer = Layer<'image', typeof imageParams>;

const PROGRAM: ProgramSource<
  RasterUniforms & Record<'uSourceSize' | 'uCenter' | 'uSize' | 'uRotation', readonly number[]>
> = { fragment };

const createImageRenderer: GpuLayerRendererFactory<ImageParams> = (resources) => {
  const texture = resources.createTexture('rgba8unorm', 'linear');
  const minify = createImageMinifier(new GpuRasterProcessor(resources, 'rgba8unorm'), (source: ImageSource) => {
    uploadImage(resources.device.gl, texture, source);
    return texture.handle;
  });

  return (frame, output) => {
    const { source } = frame.params;
    const placement = getImagePlacement(frame);
    const uniforms = {
      ...getRasterUniforms(minify(source, placement.reduction)),
      uSourceSize: [source.width, source.height],
      uCenter: placement.center,
      uSize: placement.size,
      uRotation: placement.rotation,
    };
    output.drawOverBackground(PROGRAM, uniforms, getImageBounds(placement, frame), [0, 0, 0, 0]);
  };
};

export const gpuEffect: GpuEffect<'image', typeof imageParams> = {
  schema,
  getRendererFactory: () => createImageRenderer,
};

/** A layer that shows a bitmap. */
export function image(options: ImageOptions): ImageLayer {
  return createGpuLayer(gpuEffect, options);
}
