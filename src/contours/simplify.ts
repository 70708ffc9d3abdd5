import { getSquaredSegmentDistance } from '../util/geometry.ts';
import type { Ring } from './ring.ts';

/** Beyond this recursion depth, spans are split at their middle index, which bounds the cost to O(n log n). */
const MAX_FARTHEST_SPLIT_DEPTH = 32;

export interface SimplifyOptions {
  /** Bounds the work to preserve the topology, which is quadratic for input that overlaps itself. 0 skips it. */
  readonly maxTopologyTestCount?: number;
  /** Selects points that must be kept. */
  readonly isPinned?: (x: number, y: number) => boolean;
}

/** Douglas-Peucker simplification of one ring. Point index `pointCount` is an alias of index 0. */
class RingSimplifier {
  readonly ring: Ring;
  readonly pointCount: number;
  readonly tolerance: number;
  readonly isKept: Uint8Array;

  constructor(ring: Ring, tolerance: number, isPinned?: SimplifyOptions['isPinned']) {
    this.ring = ring;
    this.pointCount = ring.length / 2;
    this.tolerance = tolerance;
    this.isKept = new Uint8Array(this.pointCount + 1);
    // Point 0 may lie anywhere on an edge, but the point farthest from it is a corner.
    const opposite = this.findFarthestPoint(0, this.pointCount);
    this.isKept[0] = this.isKept[opposite] = this.isKept[this.pointCount] = 1;
    for (let start = 0, end = 1; end <= this.pointCount; end++) {
      if (!this.isKept[end] && !isPinned?.(ring[2 * end], ring[2 * end + 1])) continue;
      this.isKept[end] = 1;
      // A tolerance of 0 for the first split of each span keeps the ring's area from collapsing.
      this.subdivide(start, end, 0);
      start = end;
    }
  }

  /** The index between `start` and `end` with the maximum distance to their chord; ties go to the middle index. */
  findFarthestPoint(start: number, end: number): number {
    let farthest = start;
    let maxSquaredDistance = -1;
    for (let index = start + 1; index < end; index++) {
      const squaredDistance = this.#getSquaredChordDistance(this.ring[2 * index], this.ring[2 * index + 1], start, end);
      if (squaredDistance < maxSquaredDistance) continue;
      if (squaredDistance === maxSquaredDistance && 2 * index > start + end) continue;
      farthest = index;
      maxSquaredDistance = squaredDistance;
    }
    return farthest;
  }

  /** Keeps points between `start` and `end` until all others are within the tolerance of their chords. */
  subdivide(start: number, end: number, tolerance = this.tolerance, depth = 0): void {
    const farthest = this.findFarthestPoint(start, end);
    if (farthest === start) return;
    const [x, y] = [this.ring[2 * farthest], this.ring[2 * farthest + 1]];
    if (this.#getSquaredChordDistance(x, y, start, end) <= tolerance * tolerance) return;
    const splitIndex = depth < MAX_FARTHEST_SPLIT_DEPTH ? farthest : (start + end) >> 1;
    this.isKept[splitIndex] = 1;
    this.subdivide(start, splitIndex, this.tolerance, depth + 1);
    this.subdivide(splitIndex, end, this.tolerance, depth + 1);
  }

  /** Whether (x, y) lies on the chord from `start` to `end`, or between it and the polyline that it replaces. */
  isSweptByChord(x: number, y: number, start: number, end: number): boolean {
    const { ring, pointCount } = this;
    const squaredDistance = this.#getSquaredChordDistance(x, y, start, end);
    if (squaredDistance > this.tolerance ** 2 || this.#isPoint(start, x, y) || this.#isPoint(end, x, y)) return false;
    let isEnclosed = false;
    for (let index = start, previous = end % pointCount; index <= end; previous = index++ % pointCount) {
      const [ax, ay] = [ring[2 * previous], ring[2 * previous + 1]];
      const [bx, by] = [ring[2 * (index % pointCount)], ring[2 * (index % pointCount) + 1]];
      if (ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay)) isEnclosed = !isEnclosed;
    }
    return isEnclosed || squaredDistance < 1e-18;
  }

  getSimplifiedRing(): Ring {
    const points: Ring = [];
    for (let index = 0; index < this.pointCount; index++) {
      if (this.isKept[index]) points.push(this.ring[2 * index], this.ring[2 * index + 1]);
    }
    return points;
  }

  #isPoint(index: number, x: number, y: number): boolean {
    const offset = 2 * (index % this.pointCount);
    return this.ring[offset] === x && this.ring[offset + 1] === y;
  }

  #getSquaredChordDistance(x: number, y: number, start: number, end: number): number {
    const { ring } = this;
    const startX = ring[2 * start];
    const startY = ring[2 * start + 1];
    const endOffset = end === this.pointCount ? 0 : 2 * end;
    return getSquaredSegmentDistance(x - startX, y - startY, ring[endOffset] - startX, ring[endOffset + 1] - startY);
  }
}

/** A spatial hash of the kept points of all rings, with a linked list per bucket. A collision only adds a test. */
class KeptPointIndex {
  /** The number of point-against-chord tests so far. */
  testCount = 0;
  readonly #cellSize: number;
  readonly #points: Float64Array;
  /** Point numbers start at 1; 0 ends a list. */
  readonly #heads: Int32Array;
  readonly #links: Int32Array;

  constructor(simplifiers: readonly RingSimplifier[], keptCount: number, cellSize: number) {
    this.#cellSize = cellSize;
    this.#points = new Float64Array(2 * (keptCount + 1));
    this.#heads = new Int32Array(2 ** Math.ceil(Math.log2(4 * keptCount + 1)));
    this.#links = new Int32Array(keptCount + 1);
    let point = 0;
    for (const { ring, isKept, pointCount } of simplifiers) {
      for (let index = 0; index < pointCount; index++) {
        if (!isKept[index]) continue;
        point++;
        this.#points[2 * point] = ring[2 * index];
        this.#points[2 * point + 1] = ring[2 * index + 1];
        const bucket = this.#getBucket(
          Math.floor(ring[2 * index] / cellSize),
          Math.floor(ring[2 * index + 1] / cellSize),
        );
        this.#links[point] = this.#heads[bucket];
        this.#heads[bucket] = point;
      }
    }
  }

  /** Whether the chord from `start` to `end` has swept over a kept point, which changes the topology. */
  hasSweptPoint(simplifier: RingSimplifier, start: number, end: number): boolean {
    const { ring, pointCount, tolerance } = simplifier;
    const cellSize = this.#cellSize;
    const points = this.#points;
    const dx = ring[2 * (end % pointCount)] - ring[2 * start];
    const dy = ring[2 * (end % pointCount) + 1] - ring[2 * start + 1];
    const stepCount = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), 1e-9) / cellSize);
    const halfWidth = Math.abs(dx) / stepCount / 2 + tolerance;
    const halfHeight = Math.abs(dy) / stepCount / 2 + tolerance;
    for (let step = 0.5; step < stepCount; step++) {
      const x = ring[2 * start] + (dx * step) / stepCount;
      const y = ring[2 * start + 1] + (dy * step) / stepCount;
      for (let row = Math.floor((y - halfHeight) / cellSize); row * cellSize <= y + halfHeight; row++) {
        for (let column = Math.floor((x - halfWidth) / cellSize); column * cellSize <= x + halfWidth; column++) {
          for (let point = this.#heads[this.#getBucket(column, row)]; point > 0; point = this.#links[point]) {
            this.testCount++;
            if (simplifier.isSweptByChord(points[2 * point], points[2 * point + 1], start, end)) return true;
          }
        }
      }
    }
    return false;
  }

  #getBucket(column: number, row: number): number {
    return (Math.imul(row, 0x9e37) + column) & (this.#heads.length - 1);
  }
}

function countKeptPoints(simplifiers: readonly RingSimplifier[]): number {
  let keptCount = 0;
  for (const { isKept, pointCount } of simplifiers) {
    for (let index = 0; index < pointCount; index++) keptCount += isKept[index];
  }
  return keptCount;
}

/** Splits every chord that sweeps over a kept point, until none does or `maxTestCount` tests have been made. */
function restoreTopology(simplifiers: readonly RingSimplifier[], maxTestCount: number): void {
  let totalLength = 0;
  let maxTolerance = 1e-9;
  for (const { ring, tolerance } of simplifiers) {
    maxTolerance = Math.max(maxTolerance, tolerance);
    for (let i = 2; i < ring.length; i++) totalLength += Math.abs(ring[i] - ring[i - 2]);
  }
  // A new point is a point of an original ring, so it may lie in the region swept by any chord: all are tested again.
  for (let remainingTestCount = maxTestCount, hasSplit = true; hasSplit;) {
    const keptCount = countKeptPoints(simplifiers);
    const index = new KeptPointIndex(simplifiers, keptCount, Math.max(totalLength / (keptCount + 1), 2 * maxTolerance));
    hasSplit = false;
    for (const simplifier of simplifiers) {
      for (let start = 0, end = 0; start < simplifier.pointCount; start = end) {
        if (index.testCount >= remainingTestCount) return;
        end = start + 1;
        while (!simplifier.isKept[end]) end++;
        if (end - start < 2 || !index.hasSweptPoint(simplifier, start, end)) continue;
        const splitIndex = simplifier.findFarthestPoint(start, end);
        simplifier.isKept[splitIndex] = 1;
        simplifier.subdivide(start, splitIndex);
        simplifier.subdivide(splitIndex, end);
        hasSplit = true;
      }
    }
    remainingTestCount -= index.testCount;
  }
}

/**
 * Topology-preserving Douglas-Peucker simplification: each ring moves by at most its tolerance, and rings that do not
 * intersect keep that property and their nesting.
 */
export function simplifyRings(
  rings: readonly Ring[],
  getTolerance: (ring: Ring) => number,
  { maxTopologyTestCount = Infinity, isPinned }: SimplifyOptions = {},
): Ring[] {
  const simplifiers = rings.map((ring) => new RingSimplifier(ring, getTolerance(ring), isPinned));
  if (maxTopologyTestCount > 0) restoreTopology(simplifiers, maxTopologyTestCount);
  return simplifiers.map((simplifier) => simplifier.getSimplifiedRing());
}
