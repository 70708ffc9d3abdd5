import { lerp } from '../../../util/scalar.ts';
import { ensureCapacity } from '../../../util/typed-arrays.ts';

/** A grid of four floats per cell, bottom row first. The CPU reference of `shaders/metaballs/normals/grid.glsl`. */
export class CpuGrid {
  columnCount = 1;
  rowCount = 1;
  data = new Float32Array(4);

  resize(columnCount: number, rowCount: number): void {
    this.columnCount = columnCount;
    this.rowCount = rowCount;
    if (this.data.length < 4 * columnCount * rowCount) this.data = ensureCapacity(this.data, columnCount * rowCount, 4);
  }

  /** The offset in `data` of a cell, clamped to the grid. */
  getOffset(column: number, row: number): number {
    const clampedColumn = Math.min(Math.max(column, 0), this.columnCount - 1);
    return 4 * (Math.min(Math.max(row, 0), this.rowCount - 1) * this.columnCount + clampedColumn);
  }

  /**
   * Writes the bilinear interpolation at (x, y), in cells, to `out`. Returns the Frobenius norm of the Jacobian of the
   * first two channels.
   */
  sample(out: Float64Array, x: number, y: number): number {
    const { data } = this;
    const column = Math.floor(x + 0.5);
    const row = Math.floor(y + 0.5);
    const tX = x + 0.5 - column;
    const tY = y + 0.5 - row;
    const bottomLeft = this.getOffset(column - 1, row - 1);
    const bottomRight = this.getOffset(column, row - 1);
    const topLeft = this.getOffset(column - 1, row);
    const topRight = this.getOffset(column, row);
    let squaredNorm = 0;
    for (let channel = 0; channel < 4; channel++) {
      const leftStep = data[topLeft + channel] - data[bottomLeft + channel];
      const rightStep = data[topRight + channel] - data[bottomRight + channel];
      const left = data[bottomLeft + channel] + tY * leftStep;
      const right = data[bottomRight + channel] + tY * rightStep;
      out[channel] = lerp(left, right, tX);
      if (channel < 2) squaredNorm += (right - left) ** 2 + lerp(leftStep, rightStep, tX) ** 2;
    }
    return Math.sqrt(squaredNorm);
  }
}
