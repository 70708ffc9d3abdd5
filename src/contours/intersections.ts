import type { Ring } from './ring.ts';

/** From (ax, ay) to (bx, by), with `ax <= bx`. */
type Segment = readonly [ax: number, ay: number, bx: number, by: number];

function straddles(line: Segment, other: Segment): boolean {
  const dx = line[2] - line[0];
  const dy = line[3] - line[1];
  const startSide = dx * (other[1] - line[1]) - dy * (other[0] - line[0]);
  return startSide * (dx * (other[3] - line[1]) - dy * (other[2] - line[0])) < 0;
}

/** Counts proper intersections between the edges of `rings` with a sweep along x, and stops at `maxCount`. */
export function countIntersections(rings: readonly Ring[], maxCount: number): number {
  const segments: Segment[] = [];
  for (const ring of rings) {
    for (let i = 0, previous = ring.length - 2; i < ring.length; previous = i, i += 2) {
      const [start, end] = ring[previous] <= ring[i] ? [previous, i] : [i, previous];
      segments.push([ring[start], ring[start + 1], ring[end], ring[end + 1]]);
    }
  }
  segments.sort((a, b) => a[0] - b[0]);
  let count = 0;
  for (const [index, segment] of segments.entries()) {
    for (let i = index + 1; i < segments.length && segments[i][0] < segment[2]; i++) {
      if (straddles(segment, segments[i]) && straddles(segments[i], segment) && ++count === maxCount) return count;
    }
  }
  return count;
}
