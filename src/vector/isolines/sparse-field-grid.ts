// A quadtree method in the style of Barnes-Hut. Each block bounds the field by interval arithmetic and is subdivided
// only if it may contain an isoline, so no ball is missed however small it is. A source that is distant relative to a
// block is added to that block's quadratic Taylor polynomial, which leaves few sources to sum at each sample.
import { getEquivalentRadius, MAX_EQUIVALENT_RADIUS_GRADIENT } from '../../effects/metaballs/equivalent-radius.ts';
import { evaluateKernel } from '../../effects/metaballs/field-evaluator.ts';
import type { SourceBufferBuilder } from '../../effects/metaballs/source-buffer-builder.ts';
import { HALF_POWER, SHAPE_INDEX, STRENGTH, X, Y } from '../../effects/metaballs/source-list.ts';
import { SdfSample } from '../../shapes/sdf-cpu.ts';
import { BOUNDING_RADIUS, SHAPE_STRIDE } from '../../shapes/shape-layout.ts';
import { ensureCapacity } from '../../util/typed-arrays.ts';
import {
  addKernelExpansion,
  COEFFICIENT_COUNT,
  evaluateQuadratic,
  getQuadraticRange,
  translateQuadratic,
} from './quadratic.ts';

/** Samples along each side of a leaf block. */
export const LEAF_SIZE = 4;

/** Replace a leaf's offset in `#values` if it has no samples, because it is entirely on one side of the isolines. */
const OUTSIDE = 0;
const INSIDE_POSITIVE = -1;
const INSIDE_NEGATIVE = -2;

/** Sample (column, row) is at (column × stepX, row × stepY) pixels. */
export interface GridLayout {
  readonly columnCount: number;
  readonly rowCount: number;
  readonly stepX: number;
  readonly stepY: number;
}

/** The field of a layer's sources divided by `threshold`, sampled only near the isolines at 1 and -1. */
export class SparseFieldGrid {
  readonly layout: GridLayout;
  /** The first column and row of each leaf that has samples. */
  readonly sampledLeaves: number[] = [];
  readonly #builder: SourceBufferBuilder;
  readonly #threshold: number;
  readonly #innerMargin: number;
  readonly #leafColumnCount: number;
  readonly #leafRowCount: number;
  readonly #leafOffsets: Int32Array;
  /** For each level: the offsets of the current block's near sources, and the polynomial of all the others. */
  readonly #nearSources: Int32Array[];
  readonly #farFields: Float64Array[];
  /** For each level and source, the squared distance from a block beyond which the source is not near. */
  readonly #farDistancesSquared: Float32Array[];
  /** The maximum of Taylor remainder / field for one source. */
  readonly #relativeError: number;
  readonly #leafSums = new Float64Array(LEAF_SIZE * LEAF_SIZE);
  readonly #radius = new SdfSample();
  #values = new Float32Array(1);
  #valueCount = 1;

  /** Samples also cover `innerMargin` pixels inside the isolines. */
  constructor(builder: SourceBufferBuilder, layout: GridLayout, threshold: number, innerMargin: number) {
    const { count } = builder.sources;
    this.layout = layout;
    this.#builder = builder;
    this.#threshold = threshold;
    this.#innerMargin = innerMargin;
    this.#leafColumnCount = Math.ceil(layout.columnCount / LEAF_SIZE);
    this.#leafRowCount = Math.ceil(layout.rowCount / LEAF_SIZE);
    this.#leafOffsets = new Int32Array(this.#leafColumnCount * this.#leafRowCount);
    // A relative error e moves the edge of a ball of radius r by e·r/2: here 0.1 px if no errors cancel.
    this.#relativeError = Math.min((0.2 * Math.sqrt(threshold)) / builder.typicalRadius, 0.05);
    const rootLevel = Math.ceil(Math.log2(Math.max(this.#leafColumnCount, this.#leafRowCount)));
    this.#nearSources = Array.from({ length: rootLevel + 2 }, () => new Int32Array(count));
    this.#farFields = Array.from({ length: rootLevel + 2 }, () => new Float64Array(COEFFICIENT_COUNT));
    this.#farDistancesSquared = Array.from({ length: rootLevel + 1 }, (_, level) => this.#computeFarDistances(level));
    for (let source = 0; source < count; source++) this.#nearSources[rootLevel + 1][source] = 4 * source;
    this.#visitBlock(0, 0, rootLevel, count, 0, 0);
  }

  hasSample(column: number, row: number): boolean {
    const isOnGrid = column >= 0 && row >= 0 && column < this.layout.columnCount && row < this.layout.rowCount;
    return isOnGrid && this.#leafOffsets[(row >> 2) * this.#leafColumnCount + (column >> 2)] > 0;
  }

  /** Where there is no sample, it returns 0, 2 or -2, on the correct side of the isolines. */
  getValue(column: number, row: number): number {
    const offset = this.#leafOffsets[(row >> 2) * this.#leafColumnCount + (column >> 2)];
    if (offset > 0) return this.#values[offset + LEAF_SIZE * (row & 3) + (column & 3)];
    return offset === OUTSIDE ? 0 : offset === INSIDE_POSITIVE ? 2 : -2;
  }

  /** It includes a border of one sample, so that both samples of every crossing are in sampled leaves. */
  #getHalfSide(level: number): number {
    return (((LEAF_SIZE << level) + 1) / 2) * Math.max(this.layout.stepX, this.layout.stepY);
  }

  /** A source is far once its Taylor remainder is small, either relative to its field or as 1/count of the total. */
  #computeFarDistances(level: number): Float32Array {
    const { sources, shapes } = this.#builder;
    const halfSide = this.#getHalfSide(level);
    const absoluteError = (this.#relativeError * this.#threshold) / sources.count;
    return new Float32Array(sources.count).map((_, source) => {
      const halfPower = sources.falloffAttributes[4 * source + HALF_POWER];
      const shapeIndex = sources.falloffAttributes[4 * source + SHAPE_INDEX];
      // At distance d, the remainder is at most field × remainderScale / d³.
      const remainderScale = 0.18 * ((2 * halfPower + 2) * halfSide) ** 3;
      const logStrength = Math.log(Math.abs(sources.geometry[4 * source + STRENGTH]));
      const absoluteLimit = Math.exp(
        (halfPower * logStrength + Math.log(remainderScale / absoluteError)) / (halfPower + 1.5),
      );
      const relativeLimit = Math.cbrt(remainderScale / this.#relativeError) ** 2;
      // A shape's field is radial beyond twice its bounding radius.
      const minDistance = shapeIndex < 0 ? halfSide : 2 * shapes.data[shapeIndex * SHAPE_STRIDE + BOUNDING_RADIUS];
      return Math.max(Math.min(absoluteLimit, relativeLimit), minDistance * minDistance);
    });
  }

  /** The block is 2^`level` leaves wide. Its parent has `candidateCount` near sources, and its centre at `parentX`, `parentY`. */
  #visitBlock(
    leafColumn: number,
    leafRow: number,
    level: number,
    candidateCount: number,
    parentX: number,
    parentY: number,
  ): void {
    if (leafColumn >= this.#leafColumnCount || leafRow >= this.#leafRowCount) return;
    const { geometry, falloffAttributes } = this.#builder.sources;
    const centerOffset = ((LEAF_SIZE << level) - 1) / 2;
    const x = (LEAF_SIZE * leafColumn + centerOffset) * this.layout.stepX;
    const y = (LEAF_SIZE * leafRow + centerOffset) * this.layout.stepY;
    const halfSide = this.#getHalfSide(level);
    const farDistancesSquared = this.#farDistancesSquared[level];
    const candidates = this.#nearSources[level + 1];
    const nearSources = this.#nearSources[level];
    const farField = this.#farFields[level];
    translateQuadratic(farField, this.#farFields[level + 1], x - parentX, y - parentY);
    let nearCount = 0;
    for (let i = 0; i < candidateCount; i++) {
      const offset = candidates[i];
      const dx = x - geometry[offset + X];
      const dy = y - geometry[offset + Y];
      if (getSquaredDistanceToSquare(dx, dy, halfSide) <= farDistancesSquared[offset >> 2]) {
        nearSources[nearCount++] = offset;
      } else {
        const halfPower = falloffAttributes[offset + HALF_POWER];
        addKernelExpansion(
          farField,
          evaluateKernel(geometry[offset + STRENGTH], dx * dx + dy * dy, halfPower),
          dx,
          dy,
          halfPower,
        );
      }
    }

    const region = this.#classifySquare(level, nearCount, x, y, halfSide);
    if (region === OUTSIDE) return;
    const isSettled =
      region !== undefined &&
      (this.#innerMargin === 0 ||
        this.#classifySquare(level, nearCount, x, y, halfSide + this.#innerMargin) === region);
    if (isSettled) this.#fillBlock(leafColumn, leafRow, level, region);
    else if (level === 0) this.#sampleLeaf(leafColumn, leafRow, nearCount, x, y);
    else {
      for (let child = 0, size = 1 << (level - 1); child < 4; child++) {
        this.#visitBlock(leafColumn + size * (child & 1), leafRow + size * (child >> 1), level - 1, nearCount, x, y);
      }
    }
  }

  /** Returns `undefined` if an isoline may intersect the square. */
  #classifySquare(level: number, nearCount: number, x: number, y: number, halfSide: number): number | undefined {
    const { sources, shapes } = this.#builder;
    const { geometry, falloffAttributes } = sources;
    const nearSources = this.#nearSources[level];
    const farField = this.#farFields[level];
    const threshold = this.#threshold;
    const farRange = getQuadraticRange(farField, halfSide) + 0.005 * threshold;
    let min = farField[0] - farRange;
    let max = farField[0] + farRange;
    for (let i = 0; i < nearCount; i++) {
      const offset = nearSources[i];
      const dx = x - geometry[offset + X];
      const dy = y - geometry[offset + Y];
      let nearestSquared = getSquaredDistanceToSquare(dx, dy, halfSide);
      let farthestSquared = (Math.abs(dx) + halfSide) ** 2 + (Math.abs(dy) + halfSide) ** 2;
      if (falloffAttributes[offset + SHAPE_INDEX] >= 0) {
        const { value } = getEquivalentRadius(this.#radius, shapes, falloffAttributes[offset + SHAPE_INDEX], dx, dy);
        const range = MAX_EQUIVALENT_RADIUS_GRADIENT * Math.SQRT2 * halfSide;
        nearestSquared = Math.max(value - range, 0) ** 2;
        farthestSquared = (value + range) ** 2;
      }
      const strength = geometry[offset + STRENGTH];
      const halfPower = falloffAttributes[offset + HALF_POWER];
      min += evaluateKernel(strength, strength > 0 ? farthestSquared : nearestSquared, halfPower);
      max += evaluateKernel(strength, strength > 0 ? nearestSquared : farthestSquared, halfPower);
    }
    if (min > threshold) return INSIDE_POSITIVE;
    if (max < -threshold) return INSIDE_NEGATIVE;
    return min > -threshold && max < threshold ? OUTSIDE : undefined;
  }

  #fillBlock(leafColumn: number, leafRow: number, level: number, region: number): void {
    const endColumn = Math.min(leafColumn + (1 << level), this.#leafColumnCount);
    for (let row = leafRow; row < Math.min(leafRow + (1 << level), this.#leafRowCount); row++) {
      this.#leafOffsets.fill(region, row * this.#leafColumnCount + leafColumn, row * this.#leafColumnCount + endColumn);
    }
  }

  #sampleLeaf(leafColumn: number, leafRow: number, nearCount: number, centerX: number, centerY: number): void {
    const { sources, shapes } = this.#builder;
    const { geometry, falloffAttributes } = sources;
    const { stepX, stepY } = this.layout;
    const sums = this.#leafSums;
    for (let i = 0; i < sums.length; i++) {
      sums[i] = evaluateQuadratic(this.#farFields[0], ((i & 3) - 1.5) * stepX, ((i >> 2) - 1.5) * stepY);
    }
    for (let i = 0; i < nearCount; i++) {
      const offset = this.#nearSources[0][i];
      const left = centerX - 1.5 * stepX - geometry[offset + X];
      const top = centerY - 1.5 * stepY - geometry[offset + Y];
      const strength = geometry[offset + STRENGTH];
      const halfPower = falloffAttributes[offset + HALF_POWER];
      const shapeIndex = falloffAttributes[offset + SHAPE_INDEX];
      for (let row = 0, index = 0, dy = top; row < LEAF_SIZE; row++, dy += stepY) {
        for (let column = 0, dx = left; column < LEAF_SIZE; column++, dx += stepX) {
          const distanceSquared =
            shapeIndex < 0
              ? dx * dx + dy * dy
              : getEquivalentRadius(this.#radius, shapes, shapeIndex, dx, dy).value ** 2;
          sums[index++] += evaluateKernel(strength, distanceSquared, halfPower);
        }
      }
    }
    if (this.#valueCount + sums.length > this.#values.length) {
      this.#values = ensureCapacity(this.#values, 2 * this.#valueCount + sums.length);
    }
    this.#leafOffsets[leafRow * this.#leafColumnCount + leafColumn] = this.#valueCount;
    this.sampledLeaves.push(LEAF_SIZE * leafColumn, LEAF_SIZE * leafRow);
    const scale = 1 / this.#threshold;
    for (let i = 0; i < sums.length; i++) this.#values[this.#valueCount++] = scale * sums[i];
  }
}

/** From a point at (dx, dy) from the square's centre. */
function getSquaredDistanceToSquare(dx: number, dy: number, halfSide: number): number {
  const outsideX = Math.abs(dx) - halfSide;
  const outsideY = Math.abs(dy) - halfSide;
  // x·(x + |x|)/2 is max(x, 0)² without a branch, which would be unpredictable here.
  return 0.5 * (outsideX * (outsideX + Math.abs(outsideX)) + outsideY * (outsideY + Math.abs(outsideY)));
}
