import { getSquaredSegmentDistance } from '../../util/geometry.ts';
import { clamp } from '../../util/scalar.ts';

/** The design grid of a glyph: 8 units wide and 12 high, with y downward. */
const GLYPH_WIDTH = 8;
const GLYPH_HEIGHT = 12;

const STROKE_RADIUS = 0.7;

/** A polyline x, y, x, y, … along an ellipse, between two angles in turns. */
function traceEllipse(x: number, y: number, radiusX: number, radiusY: number, start = 0, end = 1): number[] {
  return Array.from({ length: 17 }, (_, step) => 2 * Math.PI * (start + ((end - start) * step) / 16)).flatMap(
    (angle) => [x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)],
  );
}

/** Each character as stroked polylines, in order of increasing ink. */
// biome-ignore format: one character per line
const GLYPHS: readonly (readonly (readonly number[])[])[] = [
  /*   */ [],
  /* . */ [[4, 8.9, 4, 9.2]],
  /* : */ [[4, 4.2, 4, 4.5], [4, 8.9, 4, 9.2]],
  /* - */ [[2, 6.4, 6, 6.4]],
  /* + */ [[1.7, 6.4, 6.3, 6.4], [4, 4, 4, 8.8]],
  /* = */ [[1.5, 5, 6.5, 5], [1.5, 7.8, 6.5, 7.8]],
  /* * */ [[4, 3.4, 4, 8.6], [1.7, 4.7, 6.3, 7.3], [1.7, 7.3, 6.3, 4.7]],
  /* o */ [traceEllipse(4, 6.7, 2.6, 3.1)],
  /* X */ [[1.4, 2, 6.6, 10], [6.6, 2, 1.4, 10]],
  /* % */ [[6.6, 2, 1.4, 10], traceEllipse(2.3, 3.4, 1.15, 1.4), traceEllipse(5.7, 8.6, 1.15, 1.4)],
  /* # */ [[3.3, 1.8, 2.1, 10.2], [5.9, 1.8, 4.7, 10.2], [1.3, 4.4, 7, 4.4], [1, 7.6, 6.7, 7.6]],
  /* @ */ [[...traceEllipse(4, 6, 3, 4.6, 0.17, 1.04), 6.3, 8, 5.4, 7.4, 5.4, 4], traceEllipse(4.1, 6, 1.3, 1.9)],
];

/** A multiple of 4, so that the atlas's rows satisfy WebGL's default unpack alignment. */
export const GLYPH_COUNT: number = GLYPHS.length;

function getDistanceToStrokes(strokes: readonly (readonly number[])[], x: number, y: number): number {
  let minSquaredDistance = Infinity;
  for (const points of strokes) {
    for (let index = 2; index < points.length; index += 2) {
      const [startX, startY] = [points[index - 2], points[index - 1]];
      const [dx, dy] = [points[index] - startX, points[index + 1] - startY];
      minSquaredDistance = Math.min(minSquaredDistance, getSquaredSegmentDistance(x - startX, y - startY, dx, dy));
    }
  }
  return Math.sqrt(minSquaredDistance);
}

/** The anti-aliased coverage of all glyphs, side by side, with one byte per pixel. */
export function rasterizeGlyphs(cellWidth: number, cellHeight: number): Uint8ClampedArray {
  const atlasWidth = cellWidth * GLYPH_COUNT;
  const pixelsPerUnit = cellHeight / GLYPH_HEIGHT;
  const maxCoverage = Math.min(2 * STROKE_RADIUS * pixelsPerUnit, 1);
  return new Uint8ClampedArray(atlasWidth * cellHeight).map((_, index) => {
    const x = (((index % cellWidth) + 0.5) * GLYPH_WIDTH) / cellWidth;
    const y = (Math.floor(index / atlasWidth) + 0.5) / pixelsPerUnit;
    const distance = getDistanceToStrokes(GLYPHS[Math.floor((index % atlasWidth) / cellWidth)], x, y);
    return 255 * clamp((STROKE_RADIUS - distance) * pixelsPerUnit + 0.5, 0, maxCoverage);
  });
}
