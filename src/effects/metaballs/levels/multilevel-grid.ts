/*
 * The multilevel summation method (MSM), with clusters of distant sources merged as in Barnes–Hut.
 *
 * A source's kernel is K(d) = (s/d²)^k, for strength s and half power k. Its smoothed kernel S[a](d) equals K beyond
 * the cutoff radius a, and the cubic Taylor polynomial of K in d² about a² within it. With cutoffs a₀ < a₁ < … < aₙ,
 *
 *   K = (K − S[a₀]) + (S[a₀] − S[a₁]) + … + S[aₙ].
 *
 * Every term but the last is zero beyond its outer cutoff, and every term but the first is smooth. Pixels sum the first
 * term (the near field) over the few sources within a₀. Level i sums term i + 1 at the nodes of a grid of spacing
 * h·3^i, and adds the interpolated level i + 1. Pixels interpolate level 0 (the far field). The field has no range limit:
 * the errors are those of interpolation, merging and omitted negligible terms, and `CutoffEstimator` keeps them within a tolerance.
 */
import { BOUNDING_RADIUS, INFINITE_LENGTH, SHAPE_STRIDE } from '../../../shapes/shape-layout.ts';
import { clamp } from '../../../util/scalar.ts';
import { ensureCapacity } from '../../../util/typed-arrays.ts';
import { LinkedCellList } from '../../common/linked-cell-list.ts';
import type { SourceBufferBuilder } from '../source-buffer-builder.ts';
import { HALF_POWER, INNER_CUTOFF, OUTER_CUTOFF, SHAPE_INDEX, SourceList, STRENGTH, X, Y } from '../source-list.ts';
import type { BulkSources } from './bulk-sources.ts';
import { ClusterMerger, NEVER_MERGE, OMIT } from './cluster-merger.ts';
import {
  type Cutoff,
  CutoffEstimator,
  getCutoffForPower,
  type Interpolation,
  type NodeGrid,
  OFF_GRID_CLASS,
} from './cutoff-estimator.ts';

/** Locates a grid in `linkedCells`: the index of its first cell, the nodes or tiles per cell side, and the cells per row. */
export type CellLayout = readonly [firstCell: number, cellSpan: number, cellColumnCount: number];

export interface Level extends NodeGrid {
  cellLayout: CellLayout;
  /** For `BulkSources`: 1/r² of the inner and outer cutoff, and the search radius, which is 0 if the level omits them. */
  sortedCutoffs: readonly [inner: number, outer: number, searchRadius: number];
}

/** Pixels interpolate level 0 on quadratic triangles, and each level interpolates the next on cubic Hermite patches. */
const QUADRATIC: Interpolation = { order: 3, factor: 0.7 };
const CUBIC: Interpolation = { order: 4, factor: 4 };

const COARSENING_FACTOR = 3;
const NODES_PER_CELL = 4;

/** A level is the last if it has at most this many sources, and at most this many pairs of source and node. */
const MAX_LAST_LEVEL_SOURCES = 600;
const MAX_LAST_LEVEL_TERMS = 250_000;

/** Cells are enlarged until a level needs about this many links at most. */
const MAX_LINKS_PER_LEVEL = 2 ** 20;

/** Tiles are under 6 pixels wide only if that makes at most about this many. */
const MAX_SMALL_TILE_COUNT = 40_000;

function createLevel(spacing: number, width: number, height: number): Level {
  const [columnCount, rowCount] = [Math.ceil(width / spacing) + 1, Math.ceil(height / spacing) + 1];
  return { spacing, columnCount, rowCount, cellLayout: [0, 1, 1], sortedCutoffs: [0, 0, 0] };
}

/** The sources, cutoffs and cell lists from which the GPU passes or `MultilevelSampler` evaluate one frame's field. */
export class MultilevelGrid {
  /** The sources in `linkedCells`: those of the near field, followed by those of each level. */
  readonly sources = new SourceList();
  readonly linkedCells = new LinkedCellList();
  /** From fine to coarse. The spacing of the first is the tile size. */
  readonly levels: Level[] = [];
  tileCellLayout: CellLayout = [0, 1, 1];

  readonly #estimator = new CutoffEstimator();
  readonly #merger = new ClusterMerger();
  #clusterSizes = new Float32Array();
  #searchRadii = new Float32Array();

  /** `tolerance` is the approximate maximum displacement of an edge, in pixels. `bulk` takes most of the sources. */
  build(builder: SourceBufferBuilder, width: number, height: number, tolerance: number, bulk?: BulkSources): void {
    const { sources, levels } = this;
    const estimator = this.#estimator;
    this.linkedCells.clear();
    levels.length = 0;
    sources.count = 0;
    this.#clusterSizes = ensureCapacity(this.#clusterSizes, builder.sources.count);
    this.#searchRadii = ensureCapacity(this.#searchRadii, builder.sources.count);

    let [level, cutoffs, classCounts] = this.#chooseFinestLevel(builder, width, height, tolerance);
    if (bulk) {
      bulk.partitionSources(builder, level, estimator, classCounts, cutoffs, sources);
    } else {
      sources.reserve(builder.sources.count);
      while (sources.count < builder.sources.count) sources.appendCopy(builder.sources, sources.count);
    }

    for (let start = 0; ;) {
      const end = sources.count;
      const finerLevel = levels.at(-1);
      const nodeCount = level.columnCount * level.rowCount;
      this.#appendCoarserSources(start, end, level, cutoffs, finerLevel ? undefined : builder.shapes.data);
      if (finerLevel) finerLevel.cellLayout = this.#linkSources(start, end, finerLevel, false);
      else this.tileCellLayout = this.#linkSources(start, end, level, true);
      if (finerLevel && bulk?.cutoffRadius) bulk.coarsen(levels, level, estimator, cutoffs, sources);
      levels.push(level);
      start = end;

      const count = sources.count - start;
      const isCheap = nodeCount <= 9 || (count <= MAX_LAST_LEVEL_SOURCES && count * nodeCount <= MAX_LAST_LEVEL_TERMS);
      if (isCheap && !bulk?.cutoffRadius) {
        this.#searchRadii.fill(INFINITE_LENGTH, 0, count);
        level.cellLayout = this.#linkSources(start, sources.count, level, false, nodeCount);
        return;
      }
      level = createLevel(COARSENING_FACTOR * level.spacing, width, height);
      cutoffs = estimator.computeCutoffs(level.spacing, CUBIC, tolerance);
    }
  }

  /** Balances the vertex cost of small tiles against the longer source lists of large ones. Deposits the sources. */
  #chooseFinestLevel(
    { sources, shapes, halfPower }: SourceBufferBuilder,
    width: number,
    height: number,
    tolerance: number,
  ): [Level, Cutoff[], classCounts: Int32Array] {
    const estimator = this.#estimator;
    const pixelCount = width * height;
    // Shapes are expensive per pixel, so small tiles pay by culling more.
    const maxSize = shapes.count > 0 ? Math.sqrt(pixelCount) / 90 : 48;
    const minSize = clamp(Math.sqrt(pixelCount / MAX_SMALL_TILE_COUNT), 2, 6);
    // An even size does not split the 2×2 quads that pixels are shaded in.
    const roundSize = (size: number): number => 2 * Math.round(Math.max(Math.min(size, maxSize), minSize) / 2);
    const classifyOnLevel = (spacing: number): [Level, Cutoff[], classCounts: Int32Array] => {
      const level = createLevel(spacing, width, height);
      estimator.depositSources(sources.geometry, 0, sources.count, level);
      const classCounts = estimator.analyzeLayer(sources);
      return [level, estimator.computeCutoffs(spacing, QUADRATIC, tolerance), classCounts];
    };

    // The best size for evenly spread sources. Clustered sources have larger cutoffs, and may need smaller tiles.
    const spacing = roundSize(2.6 * (pixelCount / sources.count) ** 0.225);
    const choice = classifyOnLevel(spacing);
    const [, cutoffs, classCounts] = choice;
    let meanListLength = 0;
    for (let strengthClass = 0; strengthClass < OFF_GRID_CLASS; strengthClass++) {
      const { radius, searchRatio } = getCutoffForPower(cutoffs, strengthClass, halfPower, estimator.maxStrength);
      const area = Math.PI * (radius * searchRatio + 0.6 * spacing) ** 2;
      meanListLength += (classCounts[strengthClass] * area) / pixelCount;
    }
    const maxListLength = 2.2 + 34 / spacing;
    const finerSpacing = roundSize(spacing * Math.sqrt((0.7 * maxListLength) / meanListLength));
    return meanListLength > maxListLength && finerSpacing < spacing ? classifyOnLevel(finerSpacing) : choice;
  }

  /**
   * Appends the clusters of the sources from `start` to `end` exclusive, for `level` to sum, and sets those sources'
   * outer cutoffs and search radii. `shapeData` is given if they are the near field's.
   */
  #appendCoarserSources(start: number, end: number, level: Level, cutoffs: Cutoff[], shapeData?: Float32Array): void {
    const { sources } = this;
    const count = end - start;
    sources.reserve(end + count);
    const { geometry, falloffAttributes } = sources;
    this.#estimator.depositSources(geometry, start, end, level);
    const clusterSizes = this.#clusterSizes;
    const searchRadii = this.#searchRadii;
    const getShapeRadius = (offset: number): number => {
      const shape = falloffAttributes[offset + SHAPE_INDEX];
      return shapeData && shape >= 0 ? shapeData[shape * SHAPE_STRIDE + BOUNDING_RADIUS] : 0;
    };

    for (let index = 0, offset = 4 * start; index < count; index++, offset += 4) {
      const strengthClass = this.#estimator.getClass(start + index);
      const strength = Math.abs(geometry[offset + STRENGTH]);
      let { radius, searchRatio, clusterSize } = getCutoffForPower(
        cutoffs,
        strengthClass,
        falloffAttributes[offset + HALF_POWER],
        strength,
      );
      if (strengthClass === OFF_GRID_CLASS) {
        const distanceX = Math.max(-geometry[offset + X], geometry[offset + X] - level.columnCount * level.spacing);
        const distanceY = Math.max(-geometry[offset + Y], geometry[offset + Y] - level.rowCount * level.spacing);
        clusterSize = Math.max(clusterSize, 2 ** (26 - Math.clz32(Math.max(distanceX, distanceY))));
      }
      const shapeRadius = getShapeRadius(offset);
      if (shapeRadius) {
        // A shape may be hollow, so its smoothed kernel must be small and accurate at its centre too.
        radius = Math.max(radius, 2 * Math.sqrt(strength));
        // An infinite bar is wholly in the near field.
        clusterSize = shapeRadius < INFINITE_LENGTH ? NEVER_MERGE : OMIT;
      }
      geometry[offset + OUTER_CUTOFF] = Math.min(
        radius ** -2,
        shapeData ? 1 : falloffAttributes[offset + INNER_CUTOFF],
      );
      clusterSizes[index] = clusterSize;
      searchRadii[index] = searchRatio;
    }

    // A cluster and its members share one cutoff: the largest that any member needs.
    this.#merger.mergeSources(sources, start, end, clusterSizes, sources);
    const { clusterIndices } = this.#merger;
    for (let source = end; source < sources.count; source++) falloffAttributes[4 * source + INNER_CUTOFF] = 1;
    for (let index = 0, offset = 4 * start; index < count; index++, offset += 4) {
      if (clusterSizes[index] === OMIT) continue;
      const clusterOffset = 4 * (end + clusterIndices[index]) + INNER_CUTOFF;
      falloffAttributes[clusterOffset] = Math.min(falloffAttributes[clusterOffset], geometry[offset + OUTER_CUTOFF]);
    }
    for (let index = 0, offset = 4 * start; index < count; index++, offset += 4) {
      const cutoff =
        clusterSizes[index] === OMIT ? 0 : falloffAttributes[4 * (end + clusterIndices[index]) + INNER_CUTOFF];
      geometry[offset + OUTER_CUTOFF] = cutoff;
      // Beyond two bounding radii, a shape's field is that of a circle.
      searchRadii[index] = clamp(searchRadii[index] / Math.sqrt(cutoff), 2 * getShapeRadius(offset), INFINITE_LENGTH);
    }
  }

  /** Inserts the sources from `start` to `end` exclusive into cells of the tiles, or else of the nodes, of `level`. */
  #linkSources(start: number, end: number, level: Level, isForTiles: boolean, minCellSpan?: number): CellLayout {
    const { spacing } = level;
    const tileOffset = Number(isForTiles);
    const [columnCount, rowCount] = [level.columnCount - tileOffset, level.rowCount - tileOffset];
    let linkCount = 0;
    for (let index = 0; index < end - start; index++) {
      linkCount += Math.min(((2 * this.#searchRadii[index]) / spacing) ** 2, columnCount * rowCount);
    }
    const cellSpan = Math.max(
      minCellSpan ?? (isForTiles ? 1 : NODES_PER_CELL),
      Math.ceil(Math.sqrt(linkCount / MAX_LINKS_PER_LEVEL)),
    );
    const cellColumnCount = Math.ceil(columnCount / cellSpan);
    const firstCell = this.linkedCells.insertCircles(this.sources.geometry, start, end, this.#searchRadii, {
      pitch: spacing * cellSpan,
      extent: spacing * (cellSpan - 1 + tileOffset),
      columnCount: cellColumnCount,
      rowCount: Math.ceil(rowCount / cellSpan),
    });
    return [firstCell, cellSpan, cellColumnCount];
  }
}
