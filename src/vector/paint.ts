import { parseStraightRgba, type Rgba } from '../color/css.ts';
import { type Ring, reverseRing } from '../contours/ring.ts';
import { lerp, smoothstep } from '../util/scalar.ts';
import type { ColoredRing, FrameTracer, TracedCharge } from './isolines/frame-tracer.ts';

/** As in `contours.glsl`: line n is at 5 / √|field| = n, and the regions have a faint fill. */
const CONTOUR_COUNT = 12;
const EDGE_CONTOUR = 5;
const CONTOUR_FILL_OPACITY = 0.16;

/** Geometry of one colour. It is filled by the non-zero rule, or stroked if it has a `strokeWidth`. */
export interface PaintedPath {
  /** Straight alpha. */
  readonly color: Rgba;
  /** The stacking order: 0 and 1 for the positive and the negative charge, and 2 and 3 for what is on top of them. */
  readonly zIndex: number;
  readonly rings: Ring[];
  /** Open lines, as x, y, x, y, … Only a stroke has any. */
  readonly polylines: number[][];
  /** In pixels. */
  readonly strokeWidth?: number;
}

/** The paths of a frame, with one path for each combination of `zIndex` and colour. */
class PathSet {
  readonly #paths = new Map<number, PaintedPath>();

  getPath(zIndex: number, color: Rgba, strokeWidth?: number): PaintedPath {
    const key = 4 * color.reduce((sum, channel) => 256 * sum + Math.round(255 * channel), 0) + zIndex;
    const path = this.#paths.get(key) ?? { color, zIndex, rings: [], polylines: [], strokeWidth };
    this.#paths.set(key, path);
    return path;
  }

  getVisiblePaths(): PaintedPath[] {
    const isVisible = ({ color, strokeWidth }: PaintedPath): boolean => color[3] >= 0.5 / 255 && strokeWidth !== 0;
    return [...this.#paths.values()].filter(isVisible).sort((a, b) => a.zIndex - b.zIndex);
  }
}

function applyOpacity([red, green, blue, alpha]: Rgba, opacity: number): Rgba {
  return [red, green, blue, alpha * opacity];
}

/** Source-over compositing with straight alpha. */
function compositeOver(above: Rgba, below: Rgba): Rgba {
  const alpha = lerp(below[3], 1, above[3]);
  const [red, green, blue] = [0, 1, 2].map((channel) => lerp(below[channel], above[channel], above[3] / (alpha || 1)));
  return [red, green, blue, alpha];
}

/** Adds `ring` to a stroked path, without its segments along the sides of the canvas. */
function addStrokedRing(path: PaintedPath, ring: Ring, width: number, height: number): void {
  const pointCount = ring.length / 2;
  const isAlongSide = (index: number): boolean =>
    [width, height].some((side, axis) => {
      const value = ring[2 * (index % pointCount) + axis];
      return (value === 0 || value === side) && value === ring[2 * ((index + 1) % pointCount) + axis];
    });
  let firstGap = 0;
  while (firstGap < pointCount && !isAlongSide(firstGap)) firstGap++;
  if (firstGap === pointCount) path.rings.push(ring);
  let polyline: number[] = [];
  for (let index = firstGap + 1; firstGap < pointCount && index <= firstGap + pointCount; index++) {
    polyline.push(ring[2 * (index % pointCount)], ring[2 * (index % pointCount) + 1]);
    if (!isAlongSide(index)) continue;
    if (polyline.length > 2) path.polylines.push(polyline);
    polyline = [];
  }
}

function paintFills(
  paths: PathSet,
  { edges, insetEdges }: TracedCharge,
  zIndex: number,
  opacity: number,
  border?: Rgba,
): void {
  const getOuterPath = (fill: Rgba): PaintedPath =>
    paths.getPath(zIndex, applyOpacity(border ? compositeOver(border, fill) : fill, opacity));
  for (const { ring, getColor } of edges) getOuterPath(getColor()).rings.push(ring);
  for (const { ring, getColor } of insetEdges) {
    const fill = applyOpacity(getColor(), opacity);
    paths.getPath(zIndex + 2, fill).rings.push(ring);
    // An opaque fill hides the border's path below it, with no seam. Otherwise that path needs a hole.
    if (fill[3] < 1) getOuterPath(getColor()).rings.push(reverseRing(ring));
  }
}

/** Traces a frame and converts its look to flat colours: fills with borders, or lines. */
export function paintFrame(tracer: FrameTracer): { charges: TracedCharge[]; paths: PaintedPath[] } {
  const { params, width, height } = tracer.frame;
  const { look, opacity } = params;
  const lineWidth = params.lineWidth * Math.min(width, height);
  const hasBorders = look !== 'outline' && look !== 'contours' && lineWidth > 0;
  const borders = [params.border, params.negativeBorder].map((color) =>
    hasBorders && color ? parseStraightRgba(color) : undefined,
  );
  const charges = tracer.traceCharges(
    1,
    borders.map((border) => (border ? lineWidth : 0)),
  );
  const paths = new PathSet();
  const paintLines = (edges: readonly ColoredRing[], zIndex: number, lineOpacity: number): void => {
    for (const { ring, getColor } of edges) {
      addStrokedRing(
        paths.getPath(zIndex, applyOpacity(getColor(), opacity * lineOpacity), lineWidth),
        ring,
        width,
        height,
      );
    }
  };

  for (const [index, charge] of charges.entries()) {
    if (look === 'outline') paintLines(charge.edges, index, 1);
    else
      paintFills(paths, charge, index, look === 'contours' ? CONTOUR_FILL_OPACITY * opacity : opacity, borders[index]);
  }
  for (let line = 1; look === 'contours' && line <= CONTOUR_COUNT; line++) {
    // Lines fade out with distance, and where they are too close together; the spacing is that around a typical ball.
    const spacing =
      ((2 / params.power) * tracer.builder.typicalRadius * (line / EDGE_CONTOUR) ** (2 / params.power)) / line;
    const lineOpacity = (1 - smoothstep(4, 13, line)) * smoothstep(1, 3, spacing / (lineWidth + 1));
    if (lineOpacity === 0) continue;
    const lineCharges = line === EDGE_CONTOUR ? charges : tracer.traceCharges((EDGE_CONTOUR / line) ** 2);
    for (const [index, { edges }] of lineCharges.entries()) paintLines(edges, index + 2, lineOpacity);
  }
  return { charges, paths: paths.getVisiblePaths() };
}
