export function getSegments(rings) {
  return rings.flatMap((ring) =>
    Array.from({ length: ring.length / 2 }, (_, i) => [0, 1, 2, 3].map((step) => ring[(2 * i + step) % ring.length])),
  );
}

/** 1 inside a ring that is clockwise with y downward. */
export function getWindingNumber(segments, x, y) {
  return segments.reduce(
    (sum, [ax, ay, bx, by]) =>
      ay <= y !== by <= y && ax + ((bx - ax) * (y - ay)) / (by - ay) > x ? sum + Math.sign(by - ay) : sum,
    0,
  );
}

export function getDistanceToRings(segments, x, y) {
  let minDistance = Infinity;
  for (const [ax, ay, bx, by] of segments) {
    const t = Math.min(
      Math.max(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2), 0),
      1,
    );
    minDistance = Math.min(minDistance, Math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay)));
  }
  return minDistance;
}

/** The segments that properly intersect an earlier one. Touching does not count. */
export function findCrossings(segments) {
  const getSide = ([ax, ay, bx, by], x, y) =>
    Math.sign(Math.round(1e12 * ((bx - ax) * (y - ay) - (by - ay) * (x - ax))));
  const straddles = (line, [ax, ay, bx, by]) => getSide(line, ax, ay) * getSide(line, bx, by) < 0;
  return segments.flatMap((first, i) =>
    segments.slice(i + 1).filter((second) => straddles(first, second) && straddles(second, first)),
  );
}
