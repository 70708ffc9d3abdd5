import { lerp } from '../util/scalar.ts';
import type { Ring } from './ring.ts';

export type Rectangle = readonly [left: number, top: number, right: number, bottom: number];

/** Keeps the part of `ring` where `sign * (coordinate - limit) >= 0`, with `axis` 0 for x and 1 for y. */
function clipToHalfPlane(ring: Ring, axis: number, limit: number, sign: number): Ring {
  const clipped: Ring = [];
  for (let i = 0, previous = ring.length - 2; i < ring.length; previous = i, i += 2) {
    const startDistance = sign * (ring[previous + axis] - limit);
    const endDistance = sign * (ring[i + axis] - limit);
    if (startDistance * endDistance < 0) {
      const crossing = lerp(
        ring[previous + 1 - axis],
        ring[i + 1 - axis],
        startDistance / (startDistance - endDistance),
      );
      clipped.push(axis === 0 ? limit : crossing, axis === 0 ? crossing : limit);
    }
    if (endDistance >= 0) clipped.push(ring[i], ring[i + 1]);
  }
  return clipped;
}

/** Sutherland-Hodgman clipping. It preserves the winding number of every point inside `rectangle`. */
export function clipRings(rings: readonly Ring[], rectangle: Rectangle): Ring[] {
  return rings
    .map((ring) =>
      rectangle.reduce((part, limit, side) => clipToHalfPlane(part, side & 1, limit, side < 2 ? 1 : -1), ring),
    )
    .filter((ring) => ring.length >= 6);
}
