import { clamp } from '../../../util/scalar.ts';
import { ensureCapacity } from '../../../util/typed-arrays.ts';
import { type SourceList, STRENGTH, X, Y } from '../source-list.ts';

/** Nodes at multiples of `spacing` pixels from the top left. */
export interface NodeGrid {
  readonly spacing: number;
  readonly columnCount: number;
  readonly rowCount: number;
}

/** The interpolation error of a source of strength s at distance d is at most `factor` · (spacing/d)^`order` · s/d². */
export interface Interpolation {
  readonly order: number;
  readonly factor: number;
}

/** Lengths in pixels, for the sources of one strength class. */
export interface Cutoff {
  /** The radius within which the kernel must be smoothed for the grid to interpolate it. */
  readonly radius: number;
  /** The fraction of `radius` beyond which smoothing changes the field by less than the tolerance. */
  readonly searchRatio: number;
  /** The side of a square whose sources may be merged into one. */
  readonly clusterSize: number;
}

/** The class of sources over `GRID_PADDING` nodes outside the grid, which get the largest cutoff. */
export const OFF_GRID_CLASS = 32;
export const GRID_PADDING = 8;

/** In pixels. Smaller balls have no steeper field between them. */
const MIN_BALL_RADIUS = 2;

const NEGLIGIBLE_FIELD = 1 / 4000;

/** The upper bound of the local strength in a class, in px². */
export function getClassStrength(strengthClass: number): number {
  return 2 ** (strengthClass - 6);
}

/**
 * Derives cutoff radii from an error tolerance. The errors of nearby sources add up, so a source is classified by its
 * local strength: the total absolute strength at the four grid nodes around it, rounded up to a power of two.
 */
export class CutoffEstimator {
  /** The largest absolute strength in the last `depositSources` call. */
  maxStrength = 0;
  /** The radius of a lone ball whose edge has the gradient of a typical edge, which converts field error to pixels. */
  #ballRadius = 1;
  #nodeStrengths = new Float32Array();
  #rowStride = 0;
  /** For each deposited source, the top left node of its cell, or 0 if it is off the grid. */
  #sourceNodes = new Int32Array();
  #totalStrength = 0;
  #totalSquaredStrength = 0;

  /**
   * Adds the strength of each source from `start` to `end` exclusive to its nearest node of `grid`. With a `step` above
   * 1, one source in `step` represents the others.
   */
  depositSources(geometry: Float32Array, start: number, end: number, grid: NodeGrid, step = 1): void {
    const stride = grid.columnCount + 2 * GRID_PADDING;
    const rowCount = grid.rowCount + 2 * GRID_PADDING;
    const scale = 1 / grid.spacing;
    const strengths = ensureCapacity(this.#nodeStrengths, stride * rowCount).fill(0, 0, stride * rowCount);
    const sourceNodes = ensureCapacity(this.#sourceNodes, end);
    let total = 1e-9;
    let squaredTotal = 0;
    let maxStrength = 1e-12;
    for (let source = start; source < end; source += step) {
      const column = geometry[4 * source + X] * scale + GRID_PADDING;
      const row = geometry[4 * source + Y] * scale + GRID_PADDING;
      const strength = Math.abs(geometry[4 * source + STRENGTH]);
      const isOnGrid = column >= 1 && row >= 1 && column < stride - 1 && row < rowCount - 1;
      sourceNodes[source] = isOnGrid ? (row | 0) * stride + (column | 0) : 0;
      if (isOnGrid) strengths[((row + 0.5) | 0) * stride + ((column + 0.5) | 0)] += step * strength;
      total += strength;
      squaredTotal += strength * strength;
      if (strength > maxStrength) maxStrength = strength;
    }
    this.#nodeStrengths = strengths;
    this.maxStrength = maxStrength;
    this.#rowStride = stride;
    this.#sourceNodes = sourceNodes;
    this.#totalStrength = total;
    this.#totalSquaredStrength = squaredTotal;
  }

  /** The strength class of a source of the last `depositSources` call. */
  getClass(source: number): number {
    const node = this.#sourceNodes[source];
    const strengths = this.#nodeStrengths;
    const below = node + this.#rowStride;
    const local = strengths[node] + strengths[node + 1] + strengths[below] + strengths[below + 1];
    return node ? 32 - Math.clz32(local < 2 ** 24 ? 64 * local : 2 ** 30) : OFF_GRID_CLASS;
  }

  /**
   * Estimates the gradient of edges for all later calls, from a sample of the layer's sources, which must all have been
   * deposited. Returns the estimated number of sources in each class.
   */
  analyzeLayer({ geometry, count }: SourceList): Int32Array {
    const classCounts = new Int32Array(OFF_GRID_CLASS + 1);
    // Odd, so that it does not skip the odd entries of a regular layout.
    const step = (count >> 12) | 1;
    let total = 1e-9;
    let localTotal = 0;
    let sumX = 0;
    let sumY = 0;
    let sumXX = 0;
    let sumYY = 0;
    for (let source = 0; source < count; source += step) {
      const strengthClass = this.getClass(source);
      const strength = Math.abs(geometry[4 * source + STRENGTH]);
      const x = geometry[4 * source + X];
      const y = geometry[4 * source + Y];
      classCounts[strengthClass] += step;
      total += strength;
      localTotal += strength * 0.7 * getClassStrength(strengthClass % OFF_GRID_CLASS);
      sumX += strength * x;
      sumY += strength * y;
      sumXX += strength * x * x;
      sumYY += strength * y * y;
    }
    // A tight cluster counts as one ball. The second term includes any large ball that the sample missed.
    const squaredRadius = Math.max(localTotal / total, this.#totalSquaredStrength / this.#totalStrength);
    // In the far field of many sources, a ball's edge lies further from its centre, where the gradient is lower.
    const area = (12 * Math.sqrt(Math.abs((sumXX - sumX ** 2 / total) * (sumYY - sumY ** 2 / total)))) / total;
    const farField = clamp((2.5 * this.#totalStrength * Math.log(count + 1)) / (area + 1), 0.38, 0.74);
    this.#ballRadius = Math.max(Math.sqrt(squaredRadius), MIN_BALL_RADIUS) * (0.62 / (1 - farField)) ** 3;
    return classCounts;
  }

  /** Returns the cutoff of each class, for a power of 2. `tolerance` is the allowed displacement of an edge, in pixels. */
  computeCutoffs(spacing: number, { order, factor }: Interpolation, tolerance: number): Cutoff[] {
    const errorScale = factor * spacing ** order;
    // Beyond this radius, the error relative to the source's own field keeps its edge within the tolerance.
    const maxRadius = Math.max(5 * spacing, (errorScale / (2.5 * tolerance)) ** (1 / (order - 1)));
    return Array.from({ length: OFF_GRID_CLASS + 1 }, (_, strengthClass) => {
      const strength = getClassStrength(strengthClass);
      const errorPerStrength = tolerance / Math.max(this.#ballRadius, 0.3 * Math.sqrt(strength)) / strength;
      const radius = clamp((errorScale / errorPerStrength) ** (1 / (order + 2)), 1.2 * spacing, maxRadius);
      // Smoothing removes the fraction (1 − d²/radius²)⁴ of the field.
      const searchRatio = Math.sqrt(1 - Math.min((errorPerStrength * radius * radius) ** 0.25, 0.62));
      // Merging omits the quadrupole term, which is proportional to the variance of the cluster's positions.
      const maxVariance = Math.max(
        0.15 * errorPerStrength * radius ** 4,
        tolerance * radius * Math.min(radius / 200, 0.5),
      );
      return { radius, searchRatio, clusterSize: Math.min(2 * Math.sqrt(maxVariance), spacing) };
    });
  }
}

/**
 * Adjusts the cutoff of `strengthClass` for sources of at most `maxStrength` with a power above 2. Their field has more
 * curvature at a ball's edge, but becomes negligible at a shorter distance.
 */
export function getCutoffForPower(
  cutoffs: readonly Cutoff[],
  strengthClass: number,
  halfPower: number,
  maxStrength: number,
): Cutoff {
  const cutoff = cutoffs[strengthClass];
  if (halfPower === 1) return cutoff;
  const localStrength = getClassStrength(strengthClass);
  const maxRadius = strengthClass === OFF_GRID_CLASS ? cutoff.radius : cutoff.radius * halfPower;
  const radius = clamp(1.4 * Math.sqrt(localStrength), cutoff.radius, maxRadius);
  // The local sources number localStrength / strength, and each has a field of (strength/d²)^halfPower.
  const strength = Math.min(maxStrength, localStrength);
  const maxDistance = Math.sqrt(strength * (localStrength / strength / NEGLIGIBLE_FIELD) ** (1 / halfPower));
  return { radius, searchRatio: Math.min(maxDistance / radius, 1), clusterSize: cutoff.clusterSize };
}
