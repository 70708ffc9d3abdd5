import { getRingBounds } from '../contours/ring.ts';
import { MAX_OUTLINE_POINT_COUNT, type Outline } from './schema.ts';

/** A line segment from (x, y) to (x + dx, y + dy). */
export type Edge = readonly [x: number, y: number, dx: number, dy: number];

/** Points closer than this, in units of the bounding radius, are coincident. */
const EPSILON = 1e-7;

const BAND_COUNT = 256;
const MAX_SEGMENT_COUNT = 4 * MAX_OUTLINE_POINT_COUNT;

/** An outline's bounding box and view box, in units of its bounding radius. */
export interface OutlineLayout {
  /** The half width and half height of the bounding box. */
  readonly halfSize: readonly number[];
  /** The centre of the bounding box, relative to the centre of the view box. */
  readonly center: readonly number[];
  /** The longer side of the view box. */
  readonly viewBoxSize: number;
}

export interface Boundary {
  /** Scaled to the unit circle. With y downward, the interior is on the right of each edge. */
  readonly edges: readonly Edge[];
  readonly layout: OutlineLayout;
}

function fitToUnitCircle({ rings, viewBox }: Outline): Boundary {
  const { min, max } = getRingBounds(rings);
  const size = [max[0] - min[0], max[1] - min[1]];
  const diagonal = Math.hypot(...size) || 1;
  const edges: Edge[] = [];
  for (const ring of rings) {
    const getCoordinate = (i: number): number => (2 * ring[i % ring.length] - min[i % 2] - max[i % 2]) / diagonal;
    for (let i = 0; i < ring.length; i += 2) {
      const [x, y] = [getCoordinate(i), getCoordinate(i + 1)];
      const edge: Edge = [x, y, getCoordinate(i + 2) - x, getCoordinate(i + 3) - y];
      if (Math.hypot(edge[2], edge[3]) > EPSILON) edges.push(edge);
    }
  }
  const box = viewBox ?? [...min, ...size];
  const layout = {
    halfSize: size.map((side) => side / diagonal),
    center: size.map((side, axis) => (2 * (min[axis] - box[axis]) + side - box[axis + 2]) / diagonal),
    viewBoxSize: (2 * Math.max(box[2], box[3])) / diagonal || 1,
  };
  return { edges, layout };
}

function getBandIndex(y: number): number {
  return Math.max(0, Math.min(BAND_COUNT - 1, Math.floor((BAND_COUNT * (y + 1)) / 2)));
}

function getBandRange([, y, , dy]: Edge): [first: number, last: number] {
  return [getBandIndex(Math.min(y, y + dy) - EPSILON), getBandIndex(Math.max(y, y + dy) + EPSILON)];
}

/** A spatial index: the edges that intersect each horizontal band. */
function groupEdgesByBand(edges: readonly Edge[]): Edge[][] {
  const bands = Array.from({ length: BAND_COUNT }, (): Edge[] => []);
  for (const edge of edges) {
    const [first, last] = getBandRange(edge);
    for (let band = first; band <= last; band++) bands[band].push(edge);
  }
  return bands;
}

/** Returns a point-in-polygon test by winding number. */
export function createInteriorTest(
  edges: readonly Edge[],
  fillRule: Outline['fillRule'],
): (x: number, y: number) => boolean {
  const bands = groupEdgesByBand(edges);
  return (x, y) => {
    let winding = 0;
    for (const [fromX, fromY, dx, dy] of bands[getBandIndex(y)]) {
      if (fromY <= y !== fromY + dy <= y && fromX + (dx * (y - fromY)) / dy < x) winding += Math.sign(dy);
    }
    return (fillRule === 'evenodd' ? winding % 2 : winding) !== 0;
  };
}

/** The sorted parameters, from 0 to 1, at which other edges intersect `edge`, including both endpoints. */
function findIntersections(edge: Edge, bands: Edge[][]): number[] {
  const [x, y, dx, dy] = edge;
  const [first, last] = getBandRange(edge);
  const squaredLength = dx * dx + dy * dy;
  const tolerance = EPSILON * Math.sqrt(squaredLength);
  const intersections = [0, 1];
  for (let band = first; band <= last; band++) {
    for (const [otherX, otherY, otherDx, otherDy] of bands[band]) {
      const startSide = dx * (otherY - y) - dy * (otherX - x);
      const endSide = startSide + dx * otherDy - dy * otherDx;
      // Every vertex starts one edge, so testing start points finds all vertices that lie on `edge`.
      const otherT = Math.abs(startSide) <= tolerance ? 0 : startSide / (startSide - endSide);
      if (!(otherT >= 0 && otherT <= 1)) continue;
      const t = ((otherX + otherT * otherDx - x) * dx + (otherY + otherT * otherDy - y) * dy) / squaredLength;
      if (t > 0 && t < 1 && getBandIndex(y + t * dy) === band) intersections.push(t);
    }
  }
  return intersections.sort((a, b) => a - b);
}

/** Splits edges at their intersections and removes the interior ones, which would be visible where rings overlap. */
export function extractBoundary(outline: Outline): Boundary {
  const fitted = fitToUnitCircle(outline);
  const bands = groupEdgesByBand(fitted.edges);
  const isInterior = createInteriorTest(fitted.edges, outline.fillRule);
  const edges: Edge[] = [];
  let segmentCount = 0;
  for (const edge of fitted.edges) {
    const [x, y, dx, dy] = edge;
    const length = Math.hypot(dx, dy);
    const [normalX, normalY] = [(-dy * EPSILON) / length, (dx * EPSILON) / length];
    const intersections = findIntersections(edge, bands);
    segmentCount += intersections.length - 1;
    if (segmentCount > MAX_SEGMENT_COUNT)
      throw new RangeError(
        `The self-intersections of an outline split it into more than ${MAX_SEGMENT_COUNT} segments`,
      );
    for (let i = 1; i < intersections.length; i++) {
      const span = intersections[i] - intersections[i - 1];
      if (span * length < 10 * EPSILON) continue;
      const middleX = x + (intersections[i] - span / 2) * dx;
      const middleY = y + (intersections[i] - span / 2) * dy;
      const isRightInterior = isInterior(middleX + normalX, middleY + normalY);
      if (isRightInterior === isInterior(middleX - normalX, middleY - normalY)) continue;
      const [start, step] = isRightInterior ? [intersections[i - 1], span] : [intersections[i], -span];
      edges.push([x + start * dx, y + start * dy, step * dx, step * dy]);
    }
  }
  return { edges, layout: fitted.layout };
}
