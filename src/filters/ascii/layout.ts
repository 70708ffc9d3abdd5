import { parsePremultipliedRgba, type Rgba } from '../../color/css.ts';
import { getCellSize } from '../common/cells.ts';
import { getLuma } from '../common/luma.ts';

/** A character cell's width divided by its height. */
const CELL_ASPECT_RATIO = 2 / 3;

/** Keeps the glyph atlas within the 2048 texels that every GPU supports. */
const MAX_CELL_HEIGHT = 256;

export function getAsciiLayout(
  size: number,
  width: number,
  height: number,
): { cellSize: readonly [width: number, height: number]; downscale: number } {
  const cellHeight = Math.min(getCellSize(size, width, height), MAX_CELL_HEIGHT);
  const cellWidth = Math.max(Math.round(CELL_ASPECT_RATIO * cellHeight), 1);
  // Three input pixels across a cell are enough for its mean colour.
  return { cellSize: [cellWidth, cellHeight], downscale: Math.max(Math.floor(cellWidth / 3), 1) };
}

/** `paperTone` is the input brightness that gets no character: 1 for dark ink on light paper, and otherwise 0. */
export function getAsciiColors(params: { color?: string; background: string }): {
  ink?: Rgba;
  background: Rgba;
  paperTone: number;
} {
  const ink = params.color ? parsePremultipliedRgba(params.color) : undefined;
  const background = parsePremultipliedRgba(params.background);
  const isLightPaper = background[3] > 0 ? getLuma(background) > 0.5 : !!ink && getLuma(ink) < 0.3;
  return { ink, background, paperTone: Number(isLightPaper) };
}
