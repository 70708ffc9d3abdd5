import type { OutlineLayout } from './boundary.ts';

/** The half side of an outline's distance grid, in units of its bounding radius. */
export const SDF_RANGE = 2;

/**
 * The signed distance field of an outline that is scaled to the unit circle. Near the boundary it is the exact distance
 * to the edges, so corners stay sharp at any size. Elsewhere it is a quadratic B-spline over a grid, so its cost is
 * independent of the edge count.
 *
 * `data` has four floats per texel. It starts with one texel per cell, in row-major order: the distances at the centres
 * of the left neighbour, the cell and the right neighbour, then the texel index of the cell's edge list, or 0. An edge
 * list is a texel with the edge count, followed by one texel per `Edge`.
 */
export interface OutlineSdf extends OutlineLayout {
  readonly data: Float32Array;
  /** The number of cells along each side of the grid. */
  readonly gridSize: number;
  /** An upper bound of the distance from an interior point to the boundary; 0 if the interior is empty. */
  readonly depth: number;
}
