import { clamp } from '../../../util/scalar.ts';
import { ensureCapacity } from '../../../util/typed-arrays.ts';
import type { SourceBufferBuilder } from '../source-buffer-builder.ts';
import { INNER_CUTOFF, SHAPE_INDEX, type SourceList } from '../source-list.ts';
import { ClusterMerger, NEVER_MERGE } from './cluster-merger.ts';
import {
  type Cutoff,
  type CutoffEstimator,
  getClassStrength,
  getCutoffForPower,
  type NodeGrid,
  OFF_GRID_CLASS,
} from './cutoff-estimator.ts';
import type { Level } from './multilevel-grid.ts';
import { SortedCellList } from './sorted-cell-list.ts';

/** Cluster sizes in the near field, in pixels: where the field is far above the threshold, and elsewhere. */
const INTERIOR_CLUSTER_SIZE = 1;
const EDGE_CLUSTER_SIZE = 0.09;

/**
 * Takes the bulk of a large layer out of a `MultilevelGrid`'s linked cells. The near field and the finest one or two
 * levels read those sources unmerged from `cells`, and the next level gets their clusters as ordinary sources.
 */
export class BulkSources {
  readonly cells = new SortedCellList();
  /** The largest outer cutoff radius of the sorted sources so far, or 0 once they are merged. */
  cutoffRadius = 0;
  #halfPower = 1;
  readonly #merger = new ClusterMerger();
  #clusterSizes = new Float32Array();

  /**
   * Sorts the bulk of `builder`'s sources, which `estimator` has deposited on `grid`, and appends the others to
   * `output`. Almost coincident circles among those merge, which bounds the length of the near field's lists.
   */
  partitionSources(
    builder: SourceBufferBuilder,
    grid: NodeGrid,
    estimator: CutoffEstimator,
    classCounts: Int32Array,
    cutoffs: readonly Cutoff[],
    output: SourceList,
  ): void {
    const { halfPower, hasNegativeSources } = builder;
    const { cells } = this;
    const { outliers } = cells;
    const sortedCutoffs = cutoffs.map((_, strengthClass) =>
      getCutoffForPower(cutoffs, strengthClass, halfPower, estimator.maxStrength),
    );
    cells.build(builder, grid, estimator, classCounts, sortedCutoffs);
    this.cutoffRadius = cells.maxCutoff.radius;
    this.#halfPower = halfPower;

    this.#clusterSizes = ensureCapacity(this.#clusterSizes, outliers.count);
    estimator.depositSources(outliers.geometry, 0, outliers.count, grid);
    for (let source = 0; source < outliers.count; source++) {
      // The local strength lies within 3 · spacing, so the field there is over 3.
      const localStrength = getClassStrength(estimator.getClass(source) % OFF_GRID_CLASS);
      const isInterior = !hasNegativeSources && localStrength > 64 * grid.spacing ** 2;
      const size = isInterior ? INTERIOR_CLUSTER_SIZE : EDGE_CLUSTER_SIZE;
      this.#clusterSizes[source] = outliers.falloffAttributes[4 * source + SHAPE_INDEX] < 0 ? size : NEVER_MERGE;
    }
    this.#merger.mergeSources(outliers, 0, outliers.count, this.#clusterSizes, output);
  }

  /**
   * Sets the `sortedCutoffs` of the last of `finerLevels`, from the `cutoffs` of the next `grid`. If that grid should
   * sum clusters, appends them to `output`.
   */
  coarsen(
    finerLevels: readonly Level[],
    grid: NodeGrid,
    estimator: CutoffEstimator,
    cutoffs: readonly Cutoff[],
    output: SourceList,
  ): void {
    const { sources, cellSize, maxStrength } = this.cells;
    const { geometry, count } = sources;
    // The order is spatial, so a stratified sample suffices while there are many sources per node.
    const step = clamp(Math.floor(count / (2 * grid.columnCount * grid.rowCount)), 1, 16);
    estimator.depositSources(geometry, 0, count, grid, step);
    let maxClass = 0;
    for (let source = 0; source < count; source += step) maxClass = Math.max(maxClass, estimator.getClass(source));
    const { radius, searchRatio, clusterSize } = getCutoffForPower(cutoffs, maxClass, this.#halfPower, maxStrength);

    const levelIndex = finerLevels.length - 1;
    // Level 0 takes its inner cutoff from each source.
    const innerCutoff = levelIndex > 0 ? this.cutoffRadius ** -2 : 1;
    this.cutoffRadius = Math.max(this.cutoffRadius, radius);
    finerLevels[levelIndex].sortedCutoffs = [innerCutoff, this.cutoffRadius ** -2, this.cutoffRadius * searchRatio];

    // Summing the sources unmerged is too slow at level 2, and at level 1 if the cutoffs are large.
    if (levelIndex === 0 && radius <= 4 * grid.spacing) return;
    // Clusters of whole cells are longer runs of consecutive sources.
    this.#clusterSizes[0] = clusterSize - (clusterSize % cellSize) || clusterSize;
    sources.falloffAttributes[INNER_CUTOFF] = this.cutoffRadius ** -2;
    this.#merger.mergeSources(sources, 0, count, this.#clusterSizes, output, true);
    this.cutoffRadius = 0;
  }
}
