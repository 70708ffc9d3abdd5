import type { CpuEffect, CpuLayerRendererFactory } from '../../effects/common/cpu-effect.ts';
import { CpuRasterProcessor, shadePixels, toBackdropRaster } from '../../effects/common/raster-cpu.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { lerp } from '../../util/scalar.ts';
import { averageCells } from '../common/cells.ts';
import { fetchCell } from '../common/cells-cpu.ts';
import { getLuma } from '../common/luma.ts';
import { GLYPH_COUNT, rasterizeGlyphs } from './glyphs.ts';
import { getAsciiColors, getAsciiLayout } from './layout.ts';
import { type AsciiParams, type asciiParams, schema } from './schema.ts';

/** Mirrors `shaders/filters/ascii.frag`. */
const createAsciiRenderer: CpuLayerRendererFactory<AsciiParams> = () => {
  const processor = new CpuRasterProcessor();
  const getAtlas = memoizeLast(rasterizeGlyphs);
  const source = new Float32Array(4);
  return (frame, pixels, rows, backdrop) => {
    const { cellSize, downscale } = getAsciiLayout(frame.params.size, frame.width, frame.height);
    const { ink, background, paperTone } = getAsciiColors(frame.params);
    const [cellWidth, cellHeight] = cellSize;
    const atlas = getAtlas(cellWidth, cellHeight);
    const cells = averageCells(processor, toBackdropRaster(backdrop, frame, downscale), frame, cellSize);
    shadePixels(pixels, frame.width, rows, (color, x, y) => {
      fetchCell(source, cells, x, y);
      const alpha = source[3];
      const value = Math.max(source[0], source[1], source[2]);
      const tone = Math.abs(paperTone * alpha - (value + getLuma(source)) / 2);
      const glyph = Math.min(Math.floor(tone * GLYPH_COUNT + 0.3), GLYPH_COUNT - 1);
      const atlasColumn = glyph * cellWidth + (Math.floor(x) % cellWidth);
      const coverage = atlas[(Math.floor(y) % cellHeight) * cellWidth * GLYPH_COUNT + atlasColumn] / 255;
      const gain = lerp(lerp(1, value, 0.35) / (value + 1e-4), 0.8 / (alpha + 1e-4), paperTone);
      for (let channel = 0; channel < 4; channel++) {
        const inkValue = ink?.[channel] ?? (channel < 3 ? gain * source[channel] : 1);
        color[channel] = lerp(alpha * background[channel], inkValue, coverage);
      }
    });
  };
};

export const cpuEffect: CpuEffect<typeof asciiParams> = { schema, getRendererFactory: () => createAsciiRenderer };
