// Corner c of a cube is at x = c & 1, y = c >> 1 & 1, z = c >> 2. An edge's index is 3 × its lower corner + its axis.

/** Each face's corners, counter-clockwise from outside. */
const FACES = [0, 1, 2].flatMap((axis) => {
  const [axisBit, u, v] = [axis, (axis + 1) % 3, (axis + 2) % 3].map((bit) => 1 << bit);
  return [
    [0, v, u | v, u],
    [axisBit, axisBit | u, axisBit | u | v, axisBit | v],
  ];
});

function getEdgeIndex(first: number, second: number): number {
  return 3 * Math.min(first, second) + Math.log2(first ^ second);
}

const FACE_EDGES = FACES.map((corners) => corners.map((corner, i) => getEdgeIndex(corner, corners[(i + 1) % 4])));

/**
 * The closed loops of edges in which the surface intersects the cube's faces. On each face, one segment separates each
 * run of inside corners. That depends only on the face, so adjacent cubes agree on it even if it is ambiguous.
 */
function findEdgeLoops(caseIndex: number): number[][] {
  const nextEdges = new Map<number, number>();
  FACES.forEach((corners, face) => {
    const isInside = (i: number): boolean => ((caseIndex >> corners[i % 4]) & 1) === 1;
    for (let entryIndex = 0; entryIndex < 4; entryIndex++) {
      if (isInside(entryIndex) || !isInside(entryIndex + 1)) continue;
      let exitIndex = entryIndex + 1;
      while (isInside(exitIndex + 1)) exitIndex++;
      nextEdges.set(FACE_EDGES[face][entryIndex], FACE_EDGES[face][exitIndex % 4]);
    }
  });
  const loops: number[][] = [];
  for (const start of nextEdges.keys()) {
    if (loops.flat().includes(start)) continue;
    const loop = [start];
    for (let edge = nextEdges.get(start) as number; edge !== start; edge = nextEdges.get(edge) as number)
      loop.push(edge);
    loops.push(loop);
  }
  return loops;
}

/** Triangulates `loop` with no diagonal in a cube face, where the adjacent cube could emit the same edge. */
function triangulateLoop(loop: readonly number[]): number[] | undefined {
  if (loop.length < 3) return [];
  const lastIndex = loop.length - 1;
  const canConnect = (from: number, to: number): boolean =>
    to - from === 1 || !FACE_EDGES.some((edges) => edges.includes(loop[from]) && edges.includes(loop[to]));
  for (let apex = 1; apex < lastIndex; apex++) {
    const [before, after] =
      canConnect(0, apex) && canConnect(apex, lastIndex)
        ? [triangulateLoop(loop.slice(0, apex + 1)), triangulateLoop(loop.slice(apex))]
        : [];
    if (before && after) return [loop[0], loop[apex], loop[lastIndex], ...before, ...after];
  }
  return undefined;
}

/** For each bit mask of inside corners, the triangles as three edge indices each, counter-clockwise from outside. */
export function createCaseTable(): Uint8Array[] {
  return Array.from({ length: 256 }, (_, caseIndex) =>
    Uint8Array.from(findEdgeLoops(caseIndex).flatMap((loop) => triangulateLoop(loop) as number[])),
  );
}
