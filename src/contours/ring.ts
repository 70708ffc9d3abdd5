/** A closed polygon as x, y, x, y, … The first point is not repeated at the end. */
export type Ring = number[];

/** An axis-aligned bounding box. `min` and `max` are `[x, y]`. */
export interface RingBounds {
  readonly min: readonly number[];
  readonly max: readonly number[];
  readonly longerSide: number;
}

/** The shoelace formula. Positive if `ring` is clockwise with y downward. */
export function getSignedArea(ring: readonly number[]): number {
  let doubleArea = 0;
  for (let i = 2; i + 3 < ring.length; i += 2) {
    doubleArea += (ring[i] - ring[0]) * (ring[i + 3] - ring[1]) - (ring[i + 2] - ring[0]) * (ring[i + 1] - ring[1]);
  }
  return doubleArea / 2;
}

export function getRingBounds(rings: readonly (readonly number[])[]): RingBounds {
  const min = [Infinity, Infinity];
  const max = [-Infinity, -Infinity];
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i++) {
      min[i & 1] = Math.min(min[i & 1], ring[i]);
      max[i & 1] = Math.max(max[i & 1], ring[i]);
    }
  }
  return { min, max, longerSide: Math.max(max[0] - min[0], max[1] - min[1]) };
}

export function countPoints(rings: readonly (readonly number[])[]): number {
  return rings.reduce((sum, ring) => sum + ring.length / 2, 0);
}

/** Maps each coordinate separately. `axis` is 0 for x and 1 for y. */
export function transformRings(rings: readonly Ring[], transform: (value: number, axis: number) => number): Ring[] {
  return rings.map((ring) => ring.map((value, index) => transform(value, index & 1)));
}

export function reverseRing(ring: Ring): Ring {
  return ring.map((_, index) => ring[ring.length - 2 - index + 2 * (index & 1)]);
}
