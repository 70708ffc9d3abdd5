import { type Ring, reverseRing } from './ring.ts';

/** In radians. A smaller turn gets a miter join, and a round join has a point at each multiple of it. */
const MAX_JOIN_ANGLE = 0.6;

/** Offsets `ring` to its left by `distance`, with round joins. Under the non-zero rule, its loops leave no gaps. */
function offsetRing(ring: Ring, distance: number): Ring {
  const offset: Ring = [];
  for (let i = 0, previous = ring.length - 2; i < ring.length; previous = i, i += 2) {
    const next = (i + 2) % ring.length;
    const [x, y] = [ring[i], ring[i + 1]];
    const [inX, inY] = [x - ring[previous], y - ring[previous + 1]];
    const [outX, outY] = [ring[next] - x, ring[next + 1] - y];
    const normalAngle = Math.atan2(-inX, inY);
    // Adding 0 turns -0 into 0, so that a reversal is a turn of +π and gets a round cap.
    const turn = Math.atan2(inX * outY - inY * outX + 0, inX * outX + inY * outY);
    const addPoint = (angle: number, length: number): void => {
      offset.push(x + length * Math.cos(normalAngle + angle), y + length * Math.sin(normalAngle + angle));
    };
    const miterFits = -2 * distance * Math.tan(turn / 2) <= Math.min(Math.hypot(inX, inY), Math.hypot(outX, outY));
    if (Math.abs(turn) < MAX_JOIN_ANGLE && miterFits) {
      addPoint(turn / 2, distance / Math.cos(turn / 2));
    } else if (turn > 0) {
      const stepCount = Math.ceil(turn / MAX_JOIN_ANGLE);
      for (let step = 0; step <= stepCount; step++) addPoint((turn * step) / stepCount, distance);
    } else {
      // On the inside of a sharp turn, the path goes through the vertex.
      addPoint(0, distance);
      addPoint(0, 0);
      addPoint(turn, distance);
    }
  }
  return offset;
}

/** Converts a stroke with round joins and caps to rings that fill the same area under the non-zero rule. */
export function expandStroke(rings: readonly Ring[], polylines: readonly number[][], width: number): Ring[] {
  const sides = rings.flatMap((ring) => [ring, reverseRing(ring)]);
  const roundTrips = polylines.map((polyline) => polyline.concat(reverseRing(polyline).slice(2, -2)));
  return [...sides, ...roundTrips].map((ring) => offsetRing(ring, width / 2));
}
