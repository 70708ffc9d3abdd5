// The CPU counterpart of shaders/metaballs/level.frag; see multilevel-grid.ts.
import { clamp, lerp } from '../../../util/scalar.ts';
import { ensureCapacity } from '../../../util/typed-arrays.ts';
import {
  accumulateColor,
  COLOR_WEIGHT,
  HALF_POWER,
  INNER_CUTOFF,
  OUTER_CUTOFF,
  STRENGTH,
  X,
  Y,
} from '../source-list.ts';
import type { CellLayout, Level, MultilevelGrid } from './multilevel-grid.ts';
import { SmoothedKernel } from './smoothed-kernel.ts';

/** Channel 0 of a node is the field. Each sign then has a colour weight and a weighted RGBA sum. */
export const CHANNELS_PER_SIGN = 5;

/** The first link of the cell that contains a node or a tile. */
export function getFirstLink({ linkedCells }: MultilevelGrid, layout: CellLayout, column: number, row: number): number {
  return linkedCells.heads[layout[0] + ((row / layout[1]) | 0) * layout[2] + ((column / layout[1]) | 0)];
}

/** The smooth part of the field, on the nodes of a `MultilevelGrid`'s finest level. */
export class FarField {
  /** The results of `sampleAt`. */
  field = 0;
  gradientX = 0;
  gradientY = 0;
  tileColumn = 0;
  tileRow = 0;

  /** For each node: the value of each channel, then each x derivative, then each y derivative. */
  #nodes = new Float64Array();
  #coarserNodes = new Float64Array();
  #channelCount = 1;
  #level!: Level;
  /** The last sample's position within its tile, from 0 to 1. */
  #u = 0;
  #v = 0;
  readonly #inner = new SmoothedKernel();
  readonly #outer = new SmoothedKernel();

  /** `signCount` is 0 for no colours, 1 for the positive sources' and 2 for both signs'. */
  build(grid: MultilevelGrid, signCount: number): void {
    const { levels } = grid;
    this.#channelCount = 1 + signCount * CHANNELS_PER_SIGN;
    const stride = 3 * this.#channelCount;
    for (let index = levels.length - 1; index >= 0; index--) {
      const level = levels[index];
      const { columnCount, rowCount } = level;
      const length = stride * columnCount * rowCount;
      [this.#nodes, this.#coarserNodes] = [ensureCapacity(this.#coarserNodes, length).fill(0, 0, length), this.#nodes];
      this.#level = level;
      for (let row = 0, offset = 0; row < rowCount; row++) {
        for (let column = 0; column < columnCount; column++, offset += stride) {
          if (index + 1 < levels.length) this.#addCoarserLevel(offset, column, row, levels[index + 1]);
          this.#addSources(offset, column, row, grid);
        }
      }
    }
  }

  /** Points outside the grid extrapolate its nearest tile. */
  sampleAt(x: number, y: number): void {
    const { spacing, columnCount, rowCount } = this.#level;
    const gridX = x / spacing;
    const gridY = y / spacing;
    this.tileColumn = clamp(gridX | 0, 0, columnCount - 2);
    this.tileRow = clamp(gridY | 0, 0, rowCount - 2);
    const u = gridX - this.tileColumn;
    const v = gridY - this.tileRow;
    this.#u = u;
    this.#v = v;
    this.field = this.interpolateChannel(0);

    const nodes = this.#nodes;
    const channelCount = this.#channelCount;
    const stride = 3 * channelCount;
    let top = stride * (this.tileRow * columnCount + this.tileColumn) + channelCount;
    let bottom = top + stride * columnCount;
    this.gradientX = lerp(lerp(nodes[top], nodes[top + stride], u), lerp(nodes[bottom], nodes[bottom + stride], u), v);
    top += channelCount;
    bottom += channelCount;
    this.gradientY = lerp(lerp(nodes[top], nodes[top + stride], u), lerp(nodes[bottom], nodes[bottom + stride], u), v);
  }

  /** A channel's value at the last sample: the formula of `shaders/lib/quadratic.glsl`, with bilinear weights. */
  interpolateChannel(channel: number): number {
    const { spacing, columnCount } = this.#level;
    const nodes = this.#nodes;
    const channelCount = this.#channelCount;
    let value = 0;
    for (let corner = 0; corner < 4; corner++) {
      const offset =
        3 * channelCount * ((this.tileRow + (corner >> 1)) * columnCount + this.tileColumn + (corner & 1)) + channel;
      const du = this.#u - (corner & 1);
      const dv = this.#v - (corner >> 1);
      const weight = (corner & 1 ? 1 + du : 1 - du) * (corner >> 1 ? 1 + dv : 1 - dv);
      value +=
        weight *
        (nodes[offset] + 0.5 * spacing * (du * nodes[offset + channelCount] + dv * nodes[offset + 2 * channelCount]));
    }
    return value;
  }

  /** Bounds of the field that `sampleAt` gives within a tile. */
  getTileRange(column: number, row: number): [min: number, max: number] {
    const { spacing, columnCount } = this.#level;
    const nodes = this.#nodes;
    const channelCount = this.#channelCount;
    let min = Infinity;
    let max = -Infinity;
    for (let corner = 0; corner < 4; corner++) {
      const offset = 3 * channelCount * ((row + (corner >> 1)) * columnCount + column + (corner & 1));
      const range =
        0.5 * spacing * (Math.abs(nodes[offset + channelCount]) + Math.abs(nodes[offset + 2 * channelCount]));
      min = Math.min(min, nodes[offset] - range);
      max = Math.max(max, nodes[offset] + range);
    }
    return [min, max];
  }

  /** Adds the cubic Hermite patch (the Adini element) of the `coarser` level to the node at `offset`. */
  #addCoarserLevel(offset: number, column: number, row: number, coarser: Level): void {
    const nodes = this.#nodes;
    const coarserNodes = this.#coarserNodes;
    const channelCount = this.#channelCount;
    const gridX = (column * this.#level.spacing) / coarser.spacing;
    const gridY = (row * this.#level.spacing) / coarser.spacing;
    for (let corner = 0; corner < 4; corner++) {
      const cornerColumn = Math.min(gridX | 0, coarser.columnCount - 2) + (corner & 1);
      const cornerRow = Math.min(gridY | 0, coarser.rowCount - 2) + (corner >> 1);
      const cornerOffset = 3 * channelCount * (cornerRow * coarser.columnCount + cornerColumn);
      // The patch's axes point from this corner into the cell.
      const scaleX = corner & 1 ? -coarser.spacing : coarser.spacing;
      const scaleY = corner >> 1 ? -coarser.spacing : coarser.spacing;
      const nearX = Math.abs(gridX - cornerColumn);
      const nearY = Math.abs(gridY - cornerRow);
      const farX = 1 - nearX;
      const farY = 1 - nearY;
      const valueBasis = 1 + nearX * (1 - 2 * nearX) + nearY * (1 - 2 * nearY);
      for (let channel = 0; channel < channelCount; channel++) {
        const value = coarserNodes[cornerOffset + channel];
        const tangentX = coarserNodes[cornerOffset + channelCount + channel] * scaleX * farX;
        const tangentY = coarserNodes[cornerOffset + 2 * channelCount + channel] * scaleY * farY;
        const termX = tangentX * nearX * farX;
        const termY = tangentY * nearY * farY;
        nodes[offset + channel] += value * farX * farY * valueBasis + termX * farY + termY * farX;
        nodes[offset + channelCount + channel] +=
          (farY * (value * (farX * (1 - 4 * nearX) - valueBasis) + tangentX * (1 - 3 * nearX)) - termY) / scaleX;
        nodes[offset + 2 * channelCount + channel] +=
          (farX * (value * (farY * (1 - 4 * nearY) - valueBasis) + tangentY * (1 - 3 * nearY)) - termX) / scaleY;
      }
    }
  }

  /** Adds S[inner cutoff] − S[outer cutoff] of the nearby sources to the node at `offset`. */
  #addSources(offset: number, column: number, row: number, grid: MultilevelGrid): void {
    const { geometry, falloffAttributes, packedColors } = grid.sources;
    const { links } = grid.linkedCells;
    const { spacing, cellLayout } = this.#level;
    const nodes = this.#nodes;
    const inner = this.#inner;
    const outer = this.#outer;
    const channelCount = this.#channelCount;
    for (let link = getFirstLink(grid, cellLayout, column, row); link > 0; link = links[2 * link + 1]) {
      const source = links[2 * link];
      const dx = column * spacing - geometry[4 * source + X];
      const dy = row * spacing - geometry[4 * source + Y];
      const distanceSquared = dx * dx + dy * dy;
      const outerCutoff = geometry[4 * source + OUTER_CUTOFF];
      if (distanceSquared * outerCutoff >= 1) continue;
      const strength = geometry[4 * source + STRENGTH];
      const halfPower = falloffAttributes[4 * source + HALF_POWER];
      inner.evaluate(strength, distanceSquared, halfPower, falloffAttributes[4 * source + INNER_CUTOFF]);
      outer.evaluate(strength, distanceSquared, halfPower, outerCutoff);
      const gradientScale = 2 * (inner.derivative - outer.derivative);
      nodes[offset] += inner.value - outer.value;
      nodes[offset + channelCount] += gradientScale * dx;
      nodes[offset + 2 * channelCount] += gradientScale * dy;
      if (channelCount === 1) continue;

      // A kernel f has the weight c · (f / (1 + c·|f|))², for the colour weight c.
      const colorWeight = falloffAttributes[4 * source + COLOR_WEIGHT];
      const innerFactor = 1 / (1 + colorWeight * Math.abs(inner.value));
      const outerFactor = 1 / (1 + colorWeight * Math.abs(outer.value));
      const innerTerm = colorWeight * inner.value * innerFactor * innerFactor;
      const outerTerm = colorWeight * outer.value * outerFactor * outerFactor;
      const weightGradientScale =
        4 * (innerTerm * innerFactor * inner.derivative - outerTerm * outerFactor * outer.derivative);
      const weightOffset = offset + 1 + (strength < 0 ? CHANNELS_PER_SIGN : 0);
      for (let order = 0; order < 3; order++) {
        const weight = order
          ? weightGradientScale * (order === 1 ? dx : dy)
          : innerTerm * inner.value - outerTerm * outer.value;
        nodes[weightOffset + order * channelCount] += weight;
        accumulateColor(nodes, weightOffset + order * channelCount + 1, packedColors[source], weight);
      }
    }
  }
}
