/**
 * The surface that `glossy`, `chrome` and `glass` light depends only on the merged silhouette. Its normal's x and y
 * solve Laplace's equation ∇²n = 0, with n equal to the outward unit normal on the edge (harmonic normal interpolation).
 * That is exactly a hemisphere over a circle and a half cylinder over a stroke, and is smooth everywhere inside, so it
 * has no crease along the medial axis and no bump per source.
 *
 * The solver is a cascadic multigrid with no state between frames. Soft constraints along the edge are restricted to
 * coarser grids; then each level, from coarse to fine, interpolates the previous solution and runs Jacobi iterations.
 * Every step is continuous in the field, so the surface does not jump when two silhouettes join. The same passes sum
 * octaves of the blurred coverage into a drop shadow.
 */

export interface NormalLevel {
  /** In pixels. */
  readonly cellSize: number;
  readonly columnCount: number;
  readonly rowCount: number;
  /** The contribution of this level's coverage to the shadow. */
  readonly shadowWeight: number;
}

/** The number of Jacobi iterations on each level, after the prolongation. */
export const ITERATION_COUNT = 2;

const FINEST_CELL_COUNT = 130_000;
const MIN_CELL_SIZE = 2;
const LARGE_FEATURE_CELL_COUNT = 14;
const COARSEST_SIDE_CELL_COUNT = 4;

/** The cell size that contributes most to the shadow, as a fraction of the canvas's shorter side. */
const SHADOW_CELL_SIZE = 0.015;

/**
 * The grids from fine to coarse. The finest starts at the canvas's top left, and all are stored bottom row first. If the
 * silhouette's typical radius of curvature `featureSize` is large, in pixels, the finest level is omitted.
 */
export function getNormalLevels(width: number, height: number, featureSize = 0): NormalLevel[] {
  const levels: NormalLevel[] = [];
  let cellSize = Math.max(Math.round(Math.sqrt((width * height) / FINEST_CELL_COUNT)), MIN_CELL_SIZE);
  if (featureSize > LARGE_FEATURE_CELL_COUNT * cellSize) cellSize *= 2;
  for (; ; cellSize *= 2) {
    const [columnCount, rowCount] = [Math.ceil(width / cellSize), Math.ceil(height / cellSize)];
    const shadowOctave = Math.log2(cellSize / (SHADOW_CELL_SIZE * Math.min(width, height)));
    const shadowWeight = Math.max(0.5 - 0.25 * Math.abs(shadowOctave), 0);
    levels.push({ cellSize, columnCount, rowCount, shadowWeight });
    if (Math.max(columnCount, rowCount) <= COARSEST_SIDE_CELL_COUNT) return levels;
  }
}
