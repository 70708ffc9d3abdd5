import fragment from '../../../shaders/filters/dither.frag';
import type { Palette } from '../../color/palettes.ts';
import { createGpuLayer, type GpuEffect, type GpuLayerRendererFactory } from '../../effects/common/gpu-effect.ts';
import { GpuRasterProcessor, toBackdropRaster } from '../../effects/common/raster-gpu.ts';
import { createVariantCache } from '../../gl/program.ts';
import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { averageCells, getCellSize } from '../common/cells.ts';
import { drawCells } from '../common/draw-cells.ts';
import { createDitherPalette } from './palette.ts';
import { type DitherParams, type ditherParams, schema } from './schema.ts';

export type DitherOptions = Inputs<typeof ditherParams>;
export type DitherLayer = Layer<'dither', typeof ditherParams>;

const getProgram = createVariantCache<
  { PALETTE: boolean },
  { uCells: WebGLTexture; uPalette: WebGLTexture; uColorCount: number; uLevelCount: number }
>({ fragment });

const createDitherRenderer: GpuLayerRendererFactory<DitherParams> = (resources) => {
  const processor = new GpuRasterProcessor(resources, 'rgba8unorm');
  const paletteTexture = resources.createTexture('rgba32float');
  const uploadPalette = memoizeLast((palette: Palette) =>
    paletteTexture.uploadLookupTable(createDitherPalette(palette)),
  );
  return (frame, output, backdrop) => {
    const { palette, levels, size } = frame.params;
    const cellSize = getCellSize(size, frame.width, frame.height);
    const cells = averageCells(processor, toBackdropRaster(backdrop, frame), frame, [cellSize, cellSize]);
    if (palette) uploadPalette(palette);
    const uniforms = {
      uCells: cells.storage,
      uPalette: paletteTexture.handle,
      uColorCount: paletteTexture.width,
      uLevelCount: levels,
    };
    drawCells(output, processor.runPass(cells, getProgram({ PALETTE: !!palette }), uniforms));
  };
};

export const gpuEffect: GpuEffect<'dither', typeof ditherParams> = {
  schema,
  getRendererFactory: () => createDitherRenderer,
};

/** A filter that reduces the layers below it to a few colours with ordered dithering. */
export function dither(options: DitherOptions = {}): DitherLayer {
  return createGpuLayer(gpuEffect, options);
}
