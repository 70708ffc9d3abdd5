import { type SampleGrid, traceRing } from './marching-squares.ts';
import type { Ring } from './ring.ts';

/** Traces every contour of a dense grid. Sample (i, j) is `values[j * width + i]`, and is inside if at least `level`. */
export function traceValues(
  values: ArrayLike<number>,
  width: number,
  height: number,
  level: number,
  overrides?: Partial<SampleGrid>,
): Ring[] {
  const grid: SampleGrid = {
    width,
    height,
    level,
    getValue: (column, row) => values[row * width + column],
    getCellCenterValue(column, row) {
      const index = row * width + column;
      // Summed by diagonals, so that rounding is invariant under rotation of the grid.
      return values[index] / 4 + values[index + width + 1] / 4 + (values[index + 1] / 4 + values[index + width] / 4);
    },
    ...overrides,
  };
  const visited = new Uint8Array(width * height);
  const markVisited = (column: number, row: number): void => {
    visited[row * width + column] = 1;
  };
  const rings: Ring[] = [];
  for (let row = 0; row < height; row++) {
    const rowEnd = (row + 1) * width;
    for (let index = row * width; index < rowEnd;) {
      while (index < rowEnd && !(values[index] >= level)) index++;
      const ring = index < rowEnd && !visited[index] && traceRing(grid, index - row * width, row, markVisited);
      if (ring) rings.push(ring);
      while (index < rowEnd && values[index] >= level) index++;
    }
  }
  return rings;
}
