import { clipRings } from './clip.ts';
import { getRingBounds, type Ring, transformRings } from './ring.ts';
import { traceValues } from './trace.ts';

/** The area that `rings` fill under an SVG fill rule, or its complement. */
export interface FilledRegion {
  readonly rings: readonly Ring[];
  readonly fillRule: 'nonzero' | 'evenodd';
  readonly isInverted?: boolean;
}

const PIXEL_COUNT = 2 ** 20;
const MAX_SIDE = 4096;

/** Samples per pixel along each axis. */
const SUPERSAMPLING = 4;

/** The limit on intersections of edges with sample rows. It lowers the resolution for extremely long paths. */
const MAX_INTERSECTION_COUNT = 2 ** 25;

/** In pixels. It exceeds the quantization error of the supersampled coverage. */
const TOLERANCE = 0.25;

function getVerticalLength(rings: readonly Ring[]): number {
  let length = 0;
  for (const ring of rings) {
    for (let i = 1; i < ring.length; i += 2) length += Math.abs(ring[(i + 2) % ring.length] - ring[i]);
  }
  return length;
}

/** Scanline fill of `region`, in sample coordinates. Sets `isOutside` to 1 for every sample that it does not cover. */
function markOutsideSamples(
  isOutside: Uint8Array,
  width: number,
  { rings, fillRule, isInverted = false }: FilledRegion,
): void {
  const windingDeltas = new Int16Array(isOutside.length);
  for (const ring of rings) {
    for (let i = 0, previous = ring.length - 2; i < ring.length; previous = i, i += 2) {
      const [x, y, endY] = [ring[previous], ring[previous + 1], ring[i + 1]];
      const slope = (ring[i] - x) / (endY - y);
      const direction = Math.sign(endY - y);
      for (let row = Math.round(Math.min(y, endY)), endRow = Math.round(Math.max(y, endY)); row < endRow; row++) {
        windingDeltas[row * width + Math.round(x + slope * (row + 0.5 - y))] += direction;
      }
    }
  }
  // The deltas of each row sum to 0, so one prefix sum serves all rows.
  const windingMask = fillRule === 'evenodd' ? 1 : 0xffff;
  for (let index = 0, winding = 0; index < isOutside.length; index++) {
    winding += windingDeltas[index];
    if (((winding & windingMask) === 0) !== isInverted) isOutside[index] = 1;
  }
}

/**
 * Traces the intersection of `regions` by rasterizing them, within the bounds of the first. The resulting rings never
 * intersect, however often the input does. `tolerance` is their accuracy, in the input's units.
 */
export function traceIntersection(regions: readonly FilledRegion[]): { rings: Ring[]; tolerance: number } {
  const { min, max, longerSide } = getRingBounds(regions[0].rings);
  const area = (max[0] - min[0]) * (max[1] - min[1]);
  if (!(longerSide > 0 && area > 0)) return { rings: [], tolerance: 0 };
  const clipped = regions.map(({ rings }) => clipRings(rings, [min[0], min[1], max[0], max[1]]));
  const scale = Math.min(
    Math.sqrt(PIXEL_COUNT / area),
    MAX_SIDE / longerSide,
    MAX_INTERSECTION_COUNT / SUPERSAMPLING / getVerticalLength(clipped.flat()),
  );
  // The margin of one pixel keeps contours off the grid's border.
  const [width, height] = [0, 1].map((axis) => Math.ceil(scale * (max[axis] - min[axis])) + 2);
  const toSamples = (value: number, axis: number): number => SUPERSAMPLING * (scale * (value - min[axis]) + 1);
  const isOutside = new Uint8Array(width * height * SUPERSAMPLING ** 2);
  regions.forEach((region, index) => {
    markOutsideSamples(isOutside, SUPERSAMPLING * width, {
      ...region,
      rings: transformRings(clipped[index], toSamples),
    });
  });

  const coverage = new Uint8Array(width * height);
  for (let sampleRow = 0, index = 0; sampleRow < SUPERSAMPLING * height; sampleRow++) {
    const rowStart = Math.floor(sampleRow / SUPERSAMPLING) * width;
    for (let pixel = rowStart; pixel < rowStart + width; pixel++) {
      for (let i = 0; i < SUPERSAMPLING; i++) coverage[pixel] += 1 - isOutside[index++];
    }
  }
  const rings = traceValues(coverage, width, height, SUPERSAMPLING ** 2 / 2 - 0.01);
  return {
    rings: transformRings(rings, (value, axis) => min[axis] + (value - 0.5) / scale),
    tolerance: TOLERANCE / scale,
  };
}
