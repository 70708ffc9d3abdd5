import { clamp } from './scalar.ts';

/** The parameter, from 0 to 1, of the point nearest to (x, y) on the segment from the origin to (dx, dy). */
export function projectOntoSegment(x: number, y: number, dx: number, dy: number): number {
  return clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
}

/** The squared distance from (x, y) to the segment from the origin to (dx, dy), which may have zero length. */
export function getSquaredSegmentDistance(x: number, y: number, dx: number, dy: number): number {
  const t = projectOntoSegment(x, y, dx, dy);
  return (x - t * dx) ** 2 + (y - t * dy) ** 2;
}
