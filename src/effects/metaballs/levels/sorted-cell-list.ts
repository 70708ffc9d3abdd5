import { ensureCapacity } from '../../../util/typed-arrays.ts';
import type { SourceBufferBuilder } from '../source-buffer-builder.ts';
import { HALF_POWER, OUTER_CUTOFF, SHAPE_INDEX, SourceList, STRENGTH, X, Y } from '../source-list.ts';
import {
  type Cutoff,
  type CutoffEstimator,
  GRID_PADDING,
  getClassStrength,
  type NodeGrid,
  OFF_GRID_CLASS,
} from './cutoff-estimator.ts';

/** Keeps the length of a range of four cells within the 14 bits that `sorted-cells.glsl` has for it. */
const MAX_SOURCES_PER_CELL = 2048;

/**
 * The bulk of a large layer (circles of the layer's power and of about the typical strength), counting-sorted into a
 * uniform grid in row-major order. The sources near a point are then one index range per cell row, which the GPU finds
 * itself, whereas a `LinkedCellList` needs a link for each pair of source and cell.
 */
export class SortedCellList {
  /** All have the falloff attributes of the first, which are the only ones set. */
  readonly sources = new SourceList();
  /** The sources of the input that are not in `sources`. */
  readonly outliers = new SourceList();
  /** The index of each cell's first source, followed by the source count. */
  cellStarts = new Int32Array();
  /** In pixels: the distance that the grid extends beyond the canvas, and the side of a cell. */
  margin = 0;
  cellSize = 1;
  columnCount = 0;
  rowCount = 0;
  /** The cutoff of the strongest class in the list. */
  maxCutoff: Cutoff = { radius: 0, searchRatio: 0, clusterSize: 0 };
  /** An upper bound of the absolute strengths in the list. */
  maxStrength = 0;
  /** For each source of the input, 32 × its cell + its strength class, or -1 for an outlier. */
  #sourceKeys = new Int32Array();

  /**
   * `estimator` holds the deposit of the sources on `grid`. `classCounts` and `cutoffs` have the number of sources in each
   * strength class and its cutoff for `halfPower`.
   */
  build(
    { sources: input, halfPower, hasPowers, shapes }: SourceBufferBuilder,
    grid: NodeGrid,
    estimator: CutoffEstimator,
    classCounts: Int32Array,
    cutoffs: readonly Cutoff[],
  ): void {
    const { sources, outliers } = this;
    const { count } = input;
    // Up to four times the strength of the upper quartile, so that outliers do not widen the search for all.
    let maxClass = 0;
    for (let remaining = 0.75 * (count - classCounts[OFF_GRID_CLASS]); remaining > classCounts[maxClass];) {
      remaining -= classCounts[maxClass++];
    }
    maxClass = Math.min(maxClass + 2, OFF_GRID_CLASS - 1);
    while (maxClass > 0 && classCounts[maxClass] === 0) maxClass--;
    this.maxCutoff = cutoffs[maxClass];
    this.maxStrength = Math.min(estimator.maxStrength, getClassStrength(maxClass));

    // The search area of a tile spans at most four cells on each axis.
    this.cellSize = (grid.spacing + 2 * this.maxCutoff.radius * this.maxCutoff.searchRatio) / 2.99;
    this.margin = Math.ceil((GRID_PADDING * grid.spacing) / this.cellSize) * this.cellSize;
    this.columnCount = Math.ceil((grid.columnCount * grid.spacing + 2 * this.margin) / this.cellSize);
    this.rowCount = Math.ceil((grid.rowCount * grid.spacing + 2 * this.margin) / this.cellSize);
    const cellCount = this.columnCount * this.rowCount;
    const cellStarts = ensureCapacity(this.cellStarts, cellCount + 1).fill(0, 0, cellCount + 1);
    this.cellStarts = cellStarts;
    this.#sourceKeys = ensureCapacity(this.#sourceKeys, count);
    this.#countSources(input, halfPower, !hasPowers && shapes.count === 0, estimator, maxClass);

    // The prefix sum gives the end of each cell, which scattering decrements to its start.
    for (let cell = 0; cell < cellCount; cell++) cellStarts[cell + 1] += cellStarts[cell];
    sources.count = cellStarts[cellCount];
    sources.reserve(count);
    sources.falloffAttributes.set([halfPower, 0, 1, -1]);
    outliers.count = 0;
    outliers.reserve(count - sources.count);
    this.#scatterSources(
      input,
      Float32Array.from(cutoffs, ({ radius }) => radius ** -2),
    );
    for (let source = 0; outliers.count + sources.count < count; source++) {
      if (this.#sourceKeys[source] < 0) outliers.appendCopy(input, source);
    }
  }

  #countSources(
    { geometry, falloffAttributes, count }: SourceList,
    halfPower: number,
    hasOnlyPlainCircles: boolean,
    estimator: CutoffEstimator,
    maxClass: number,
  ): void {
    const { cellStarts, margin, columnCount } = this;
    const sourceKeys = this.#sourceKeys;
    const scale = 1 / this.cellSize;
    for (let source = 0, offset = 0; source < count; source++, offset += 4) {
      const row = ((geometry[offset + Y] + margin) * scale) | 0;
      const cell = row * columnCount + (((geometry[offset + X] + margin) * scale) | 0);
      const strengthClass = estimator.getClass(source);
      const isIncluded =
        strengthClass <= maxClass &&
        (hasOnlyPlainCircles ||
          (falloffAttributes[offset + SHAPE_INDEX] < 0 && falloffAttributes[offset + HALF_POWER] === halfPower)) &&
        cellStarts[cell] < MAX_SOURCES_PER_CELL;
      sourceKeys[source] = isIncluded ? (cell << 5) | strengthClass : -1;
      if (isIncluded) cellStarts[cell]++;
    }
  }

  /** `outerCutoffs` has the value of `OUTER_CUTOFF` for each class. */
  #scatterSources(input: SourceList, outerCutoffs: Float32Array): void {
    const { geometry, packedColors, count } = input;
    const { geometry: sortedGeometry, packedColors: sortedColors } = this.sources;
    const { cellStarts } = this;
    const sourceKeys = this.#sourceKeys;
    for (let source = 0, offset = 0; source < count; source++, offset += 4) {
      const key = sourceKeys[source];
      if (key < 0) continue;
      const index = --cellStarts[key >> 5];
      sortedGeometry[4 * index + X] = geometry[offset + X];
      sortedGeometry[4 * index + Y] = geometry[offset + Y];
      sortedGeometry[4 * index + STRENGTH] = geometry[offset + STRENGTH];
      sortedGeometry[4 * index + OUTER_CUTOFF] = outerCutoffs[key & 31];
      sortedColors[index] = packedColors[source];
    }
  }
}
