import { ensureCapacity } from '../../util/typed-arrays.ts';

/** A grid of square cells. Cell (i, j) spans `extent` units on each axis from (i, j) · `pitch`. */
export interface CellGrid {
  readonly pitch: number;
  readonly extent: number;
  readonly columnCount: number;
  readonly rowCount: number;
}

/** The largest integer that float32 holds exactly, and the capacity of a data texture of 8192 rows. */
const MAX_LINK_COUNT = 2 ** 24;

/** For each cell of one or more grids, a linked list of the circles that overlap it, built in a single pass. */
export class LinkedCellList {
  /** The first link of each cell, or 0 if its list is empty. The cells of successive grids are concatenated. */
  heads = new Int32Array();
  /** Two integers per link: a source index and the next link. Link 0 is unused. */
  links = new Int32Array();
  headCount = 0;
  linkCount = 1;

  clear(): void {
    this.headCount = 0;
    this.linkCount = 1;
  }

  /**
   * Appends `grid` with the sources from `start` to `end` exclusive, and returns the index of its first cell.
   * `geometry` has four floats per source, starting with x and y. `radii[0]` is the radius of source `start`; a source
   * with a negative radius is skipped.
   */
  insertCircles(geometry: Float32Array, start: number, end: number, radii: Float32Array, grid: CellGrid): number {
    const { columnCount, rowCount } = grid;
    const firstCell = this.headCount;
    const scale = 1 / grid.pitch;
    const halfExtent = (grid.extent * scale) / 2;
    this.headCount += columnCount * rowCount;
    const heads = ensureCapacity(this.heads, this.headCount).fill(0, firstCell, this.headCount);
    let links = ensureCapacity(this.links, 1, 2);
    let link = this.linkCount;
    for (let source = start; source < end; source++) {
      // In cells from the centre of the first cell. x is offset by 1, so that truncation gives both ends of a span.
      const x = geometry[4 * source] * scale - halfExtent + 1;
      const y = geometry[4 * source + 1] * scale - halfExtent;
      const radius = radii[source - start] * scale;
      if (radius < 0) continue;
      // A parabola approximates the circle. The area that it omits is at the rim, where kernels are near zero.
      const curvature = 0.56 / radius;
      const endRow = Math.min(rowCount, (y + radius + halfExtent + 1) | 0);
      for (let row = Math.max(0, (y - radius - halfExtent + 1) | 0); row < endRow; row++) {
        const distanceY = Math.max(0, Math.abs(y - row) - halfExtent);
        const halfSpan = halfExtent + radius - distanceY * distanceY * curvature;
        const rowStart = firstCell + row * columnCount;
        const endCell = rowStart + Math.min(columnCount, (x + halfSpan) | 0);
        if (links.length < 2 * (link + columnCount)) links = growLinks(links, link + columnCount);
        for (let cell = rowStart + Math.max(0, (x - halfSpan) | 0); cell < endCell; cell++) {
          links[2 * link] = source;
          links[2 * link + 1] = heads[cell];
          heads[cell] = link++;
        }
      }
    }
    this.heads = heads;
    this.links = links;
    this.linkCount = link;
    return firstCell;
  }
}

function growLinks(links: Int32Array<ArrayBuffer>, linkCount: number): Int32Array<ArrayBuffer> {
  if (linkCount > MAX_LINK_COUNT) {
    throw new RangeError(`The cell lists need over ${MAX_LINK_COUNT} links. Reduce the count or size of the sources.`);
  }
  return ensureCapacity(links, linkCount, 2);
}
