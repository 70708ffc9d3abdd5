// The CPU counterpart of shaders/metaballs/{level.frag,tile-cull.frag,field.glsl}; see multilevel-grid.ts.
import { SdfSample } from '../../../shapes/sdf-cpu.ts';
import { clamp } from '../../../util/scalar.ts';
import { getEquivalentRadius, MAX_EQUIVALENT_RADIUS_GRADIENT } from '../equivalent-radius.ts';
import { evaluateKernel, type FieldSampler, MIN_DISTANCE_SQUARED, resolveColorSum } from '../field-evaluator.ts';
import type { SourceBufferBuilder } from '../source-buffer-builder.ts';
import {
  accumulateColor,
  COLOR_WEIGHT,
  HALF_POWER,
  OUTER_CUTOFF,
  SHAPE_INDEX,
  STRENGTH,
  X,
  Y,
} from '../source-list.ts';
import { CHANNELS_PER_SIGN, FarField, getFirstLink } from './far-field.ts';
import { MultilevelGrid } from './multilevel-grid.ts';
import { SmoothedKernel } from './smoothed-kernel.ts';

/** Evaluates the field of any number of sources in time proportional to the number near each sample. */
export class MultilevelFieldSampler implements FieldSampler {
  field = 0;
  gradientX = 0;
  gradientY = 0;
  /** In pixels. Tile (0, 0) is at the top left. */
  tileSize = 1;

  readonly #grid = new MultilevelGrid();
  readonly #farField = new FarField();
  readonly #smoothed = new SmoothedKernel();
  readonly #radius = new SdfSample();
  readonly #color = new Float64Array(4);
  #builder!: SourceBufferBuilder;
  #x = 0;
  #y = 0;
  #firstLink = 0;

  /**
   * Prepares the current sources of `builder` for samples within a canvas of `width` × `height`. `edgeTolerance` is the
   * approximate maximum displacement of an edge, in pixels. `blendColors` requires `includeColors`.
   */
  build(
    builder: SourceBufferBuilder,
    width: number,
    height: number,
    edgeTolerance: number,
    includeColors = false,
  ): void {
    this.#builder = builder;
    this.#grid.build(builder, width, height, edgeTolerance);
    this.#farField.build(this.#grid, includeColors ? 1 + Number(builder.hasNegativeSources) : 0);
    this.tileSize = this.#grid.levels[0].spacing;
  }

  sampleAt(x: number, y: number): void {
    const grid = this.#grid;
    const farField = this.#farField;
    const smoothed = this.#smoothed;
    const { geometry, falloffAttributes } = grid.sources;
    const { links } = grid.linkedCells;
    farField.sampleAt(x, y);
    let { field, gradientX, gradientY } = farField;
    this.#x = x;
    this.#y = y;
    this.#firstLink = getFirstLink(grid, grid.tileCellLayout, farField.tileColumn, farField.tileRow);
    for (let link = this.#firstLink; link > 0; link = links[2 * link + 1]) {
      const offset = 4 * links[2 * link];
      const strength = geometry[offset + STRENGTH];
      const halfPower = falloffAttributes[offset + HALF_POWER];
      const shapeIndex = falloffAttributes[offset + SHAPE_INDEX];
      let dx = x - geometry[offset + X];
      let dy = y - geometry[offset + Y];
      let distanceSquared = dx * dx + dy * dy;
      if (shapeIndex < 0 && distanceSquared * geometry[offset + OUTER_CUTOFF] >= 1) continue;
      smoothed.evaluate(strength, distanceSquared, halfPower, geometry[offset + OUTER_CUTOFF]);
      gradientX -= 2 * smoothed.derivative * dx;
      gradientY -= 2 * smoothed.derivative * dy;
      if (shapeIndex >= 0) {
        const radius = getEquivalentRadius(this.#radius, this.#builder.shapes, shapeIndex, dx, dy);
        distanceSquared = radius.value * radius.value;
        dx = radius.value * radius.gradientX;
        dy = radius.value * radius.gradientY;
      }
      const kernel = evaluateKernel(strength, distanceSquared, halfPower);
      const gradientScale = (-2 * halfPower * kernel) / Math.max(distanceSquared, MIN_DISTANCE_SQUARED);
      field += kernel - smoothed.value;
      gradientX += gradientScale * dx;
      gradientY += gradientScale * dy;
    }
    this.field = field;
    this.gradientX = gradientX;
    this.gradientY = gradientY;
  }

  blendColors(): Float64Array {
    const { geometry, falloffAttributes, packedColors } = this.#grid.sources;
    const { links } = this.#grid.linkedCells;
    const smoothed = this.#smoothed;
    const color = this.#color;
    const isNegative = this.field < 0 && this.#builder.hasNegativeSources;
    const firstChannel = 1 + Number(isNegative) * CHANNELS_PER_SIGN;
    let totalWeight = this.#farField.interpolateChannel(firstChannel);
    for (let channel = 0; channel < 4; channel++)
      color[channel] = this.#farField.interpolateChannel(firstChannel + 1 + channel);
    for (let link = this.#firstLink; link > 0; link = links[2 * link + 1]) {
      const source = links[2 * link];
      const offset = 4 * source;
      if (geometry[offset + STRENGTH] < 0 !== isNegative) continue;
      const strength = Math.abs(geometry[offset + STRENGTH]);
      const halfPower = falloffAttributes[offset + HALF_POWER];
      const shapeIndex = falloffAttributes[offset + SHAPE_INDEX];
      const dx = this.#x - geometry[offset + X];
      const dy = this.#y - geometry[offset + Y];
      let distanceSquared = dx * dx + dy * dy;
      if (shapeIndex < 0 && distanceSquared * geometry[offset + OUTER_CUTOFF] >= 1) continue;
      smoothed.evaluate(strength, distanceSquared, halfPower, geometry[offset + OUTER_CUTOFF]);
      if (shapeIndex >= 0)
        distanceSquared = getEquivalentRadius(this.#radius, this.#builder.shapes, shapeIndex, dx, dy).value ** 2;
      const kernel = evaluateKernel(strength, distanceSquared, halfPower);
      const colorWeight = falloffAttributes[offset + COLOR_WEIGHT];
      const saturated = kernel / (1 + colorWeight * kernel);
      const saturatedSmoothed = smoothed.value / (1 + colorWeight * smoothed.value);
      const weight = colorWeight * (saturated * saturated - saturatedSmoothed * saturatedSmoothed);
      accumulateColor(color, 0, packedColors[source], weight);
      totalWeight += weight;
    }
    return resolveColorSum(color, totalWeight);
  }

  /** Returns 0 if |field| < 1 throughout a tile, 1 if field > 1, -1 if field < -1, and NaN if it may contain an edge. */
  classifyTile(column: number, row: number): number {
    const grid = this.#grid;
    const smoothed = this.#smoothed;
    const { geometry, falloffAttributes } = grid.sources;
    const { links } = grid.linkedCells;
    const halfSize = this.tileSize / 2;
    let [min, max] = this.#farField.getTileRange(column, row);
    for (let link = getFirstLink(grid, grid.tileCellLayout, column, row); link > 0; link = links[2 * link + 1]) {
      const offset = 4 * links[2 * link];
      const strength = geometry[offset + STRENGTH];
      const halfPower = falloffAttributes[offset + HALF_POWER];
      const shapeIndex = falloffAttributes[offset + SHAPE_INDEX];
      const dx = (2 * column + 1) * halfSize - geometry[offset + X];
      const dy = (2 * row + 1) * halfSize - geometry[offset + Y];
      let nearest = Math.max(Math.abs(dx) - halfSize, 0) ** 2 + Math.max(Math.abs(dy) - halfSize, 0) ** 2;
      let furthest = (Math.abs(dx) + halfSize) ** 2 + (Math.abs(dy) + halfSize) ** 2;
      // K − S of a circle is monotonic in the distance. For a shape, K and S are bounded separately.
      const cutoff = geometry[offset + OUTER_CUTOFF];
      const innerSmoothed = smoothed.evaluate(strength, shapeIndex < 0 ? nearest : furthest, halfPower, cutoff);
      const outerSmoothed = smoothed.evaluate(strength, shapeIndex < 0 ? furthest : nearest, halfPower, cutoff);
      if (shapeIndex >= 0) {
        const { value } = getEquivalentRadius(this.#radius, this.#builder.shapes, shapeIndex, dx, dy);
        const range = MAX_EQUIVALENT_RADIUS_GRADIENT * Math.SQRT2 * halfSize;
        nearest = Math.max(value - range, 0) ** 2;
        furthest = (value + range) ** 2;
      }
      const inner = evaluateKernel(strength, nearest, halfPower) - innerSmoothed;
      const outer = evaluateKernel(strength, furthest, halfPower) - outerSmoothed;
      min += Math.min(inner, outer);
      max += Math.max(inner, outer);
    }
    const region = Math.trunc(clamp(min, -1, 1));
    return region === Math.trunc(clamp(max, -1, 1)) ? region + 0 : NaN;
  }
}
