import fragment from '../../../shaders/filters/ascii.frag';
import { createGpuLayer, type GpuEffect, type GpuLayerRendererFactory } from '../../effects/common/gpu-effect.ts';
import { GpuRasterProcessor, toBackdropRaster } from '../../effects/common/raster-gpu.ts';
import type { ProgramSource } from '../../gl/program.ts';
import type { Layer } from '../../scene/layer.ts';
import type { Inputs } from '../../schema/validation.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { averageCells } from '../common/cells.ts';
import { GLYPH_COUNT, rasterizeGlyphs } from './glyphs.ts';
import { getAsciiColors, getAsciiLayout } from './layout.ts';
import { type AsciiParams, type asciiParams, schema } from './schema.ts';

export type AsciiOptions = Inputs<typeof asciiParams>;
export type AsciiLayer = Layer<'ascii', typeof asciiParams>;

const PROGRAM: ProgramSource<{
  uCells: WebGLTexture;
  uAtlas: WebGLTexture;
  uCellSize: readonly number[];
  uGlyphCount: number;
  uInk: readonly number[];
  uInkWeight: number;
  uBackground: readonly number[];
  uPaperTone: number;
}> = { fragment };

const createAsciiRenderer: GpuLayerRendererFactory<AsciiParams> = (resources) => {
  const processor = new GpuRasterProcessor(resources, 'rgba8unorm');
  const atlas = resources.createTexture('r8unorm');
  const uploadAtlas = memoizeLast((cellWidth: number, cellHeight: number) => {
    atlas.resize(cellWidth * GLYPH_COUNT, cellHeight);
    atlas.upload(rasterizeGlyphs(cellWidth, cellHeight));
  });
  return (frame, output, backdrop) => {
    const { cellSize } = getAsciiLayout(frame.params.size, frame.width, frame.height);
    const { ink, background, paperTone } = getAsciiColors(frame.params);
    uploadAtlas(...cellSize);
    output.draw(PROGRAM, {
      uCells: averageCells(processor, toBackdropRaster(backdrop, frame), frame, cellSize).storage,
      uAtlas: atlas.handle,
      uCellSize: cellSize,
      uGlyphCount: GLYPH_COUNT,
      uInk: ink ?? background,
      uInkWeight: ink ? 1 : 0,
      uBackground: background,
      uPaperTone: paperTone,
    });
  };
};

export const gpuEffect: GpuEffect<'ascii', typeof asciiParams> = {
  schema,
  getRendererFactory: () => createAsciiRenderer,
};

/** A filter that reproduces the layers below it as text. */
export function ascii(options: AsciiOptions = {}): AsciiLayer {
  return createGpuLayer(gpuEffect, options);
}
