import { getSignedArea } from '../../contours/ring.ts';
import type { Isolines } from './trace-isolines.ts';

/** A sort key is sampleIndex × this + ringIndex, which is exact in float64 for the 2^27 samples of the largest grid. */
const RING_INDEX_RANGE = 2 ** 25;

/** Connected-component labelling by runs. A region's label is the index of its outer ring. */
export class RegionMap {
  readonly #sortedRuns: Float64Array;
  /** For a hole, a ring of the same region that is farther left. For an outer ring, itself. */
  readonly #parents: Int32Array;

  constructor({ rings, runStarts }: Isolines, columnCount: number) {
    this.#sortedRuns = new Float64Array(runStarts.reduce((sum, starts) => sum + starts.length, 0));
    let runCount = 0;
    for (const [ringIndex, starts] of runStarts.entries()) {
      for (const sampleIndex of starts) this.#sortedRuns[runCount++] = sampleIndex * RING_INDEX_RANGE + ringIndex;
    }
    this.#sortedRuns.sort();
    this.#parents = Int32Array.from(rings, (ring, ringIndex) => {
      if (getSignedArea(ring) > 0) return ringIndex;
      // The run before a hole's leftmost gap belongs to the enclosing region, and never to an island in the hole.
      const leftmost = runStarts[ringIndex].reduce((a, b) => (b % columnCount < a % columnCount ? b : a));
      return this.#findRing(leftmost - 1);
    });
  }

  getRingRegion(ringIndex: number): number {
    let region = ringIndex;
    // The step count is bounded, because a discarded ring of zero area can leave a cycle.
    for (let step = 0; this.#parents[region] !== region && step < this.#parents.length; step++)
      region = this.#parents[region];
    this.#parents[ringIndex] = region;
    return region;
  }

  /** `sampleIndex` must be inside a region. */
  getSampleRegion(sampleIndex: number): number {
    return this.getRingRegion(this.#findRing(sampleIndex));
  }

  /** The ring at the start of the last run that starts at or before `sampleIndex`. */
  #findRing(sampleIndex: number): number {
    const limit = (sampleIndex + 1) * RING_INDEX_RANGE;
    let low = 0;
    for (let high = this.#sortedRuns.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.#sortedRuns[middle] < limit) low = middle;
      else high = middle;
    }
    return this.#sortedRuns[low] % RING_INDEX_RANGE;
  }
}
