import { interpolateCrossing } from '../../contours/marching-squares.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { clamp } from '../../util/scalar.ts';
import { ensureCapacity } from '../../util/typed-arrays.ts';
import { createCaseTable } from './case-table.ts';

/** An indexed triangle mesh with three numbers per vertex and per triangle, as three.js takes it. */
export interface Mesh {
  readonly positions: Float32Array<ArrayBuffer>;
  readonly normals: Float32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
}

export interface ImplicitSurface {
  /** At least 0 inside. */
  getValue(x: number, y: number, z: number): number;
  /** Writes the outward unit normal to `normals` at `offset`. */
  writeNormal(normals: Float32Array, offset: number, x: number, y: number, z: number): void;
  /** Whether the surface may intersect this sphere. False positives only cost time. */
  mayIntersectSphere(x: number, y: number, z: number, radius: number): boolean;
}

/** A cubic grid. For a watertight mesh, all of its boundary samples must be outside the surface. */
export interface CubicGrid {
  readonly origin: readonly number[];
  readonly cellSize: number;
  /** Along each axis. */
  readonly cellCount: number;
}

/** Cells along each side of an octree leaf. */
const LEAF_SIZE = 2;

/** The minimum distance from a vertex to a sample, as a fraction of a cell, so that no two vertices coincide. */
const MIN_CROSSING_FRACTION = 1e-3;

const getCaseTable = memoizeLast(createCaseTable);

/** Marching cubes over the octree leaves that the surface may intersect, one slab of leaves at a time. */
class Polygonizer {
  #positions = new Float32Array();
  #normals = new Float32Array();
  #indices = new Int32Array();
  #vertexCount = 0;
  #indexCount = 0;
  readonly #surface: ImplicitSurface;
  readonly #grid: CubicGrid;
  readonly #caseTable = getCaseTable();
  /** For each slab along z, the first x and y cell index of each leaf. */
  readonly #leavesBySlab: number[][];
  /** Ring buffers of sample planes: each sample's value, and 1 + the vertex index on each of its edges. 0 is unset. */
  readonly #values: Float32Array;
  readonly #edgeVertices: Int32Array;
  readonly #cornerSlots = new Int32Array(8);

  constructor(surface: ImplicitSurface, grid: CubicGrid) {
    this.#surface = surface;
    this.#grid = grid;
    this.#leavesBySlab = Array.from({ length: Math.ceil(grid.cellCount / LEAF_SIZE) }, () => []);
    this.#values = new Float32Array(2 * LEAF_SIZE * (grid.cellCount + 1) ** 2);
    this.#edgeVertices = new Int32Array(3 * this.#values.length);
  }

  createMesh(): Mesh {
    const { cellCount } = this.#grid;
    this.#collectLeaves(0, 0, 0, Math.max(2 ** Math.ceil(Math.log2(cellCount)), LEAF_SIZE));
    this.#leavesBySlab.forEach((leaves, slab) => {
      const z = LEAF_SIZE * slab;
      for (let plane = z + 1; plane <= z + LEAF_SIZE; plane++) {
        const start = this.#getSlot(0, 0, plane);
        const end = start + (cellCount + 1) ** 2;
        this.#values.fill(0, start, end);
        this.#edgeVertices.fill(0, 3 * start, 3 * end);
      }
      for (let i = 0; i < leaves.length; i += 2) {
        for (let cell = 0; cell < 8; cell++) {
          this.#polygonizeCell(leaves[i] + (cell & 1), leaves[i + 1] + ((cell >> 1) & 1), z + (cell >> 2));
        }
      }
    });
    return {
      positions: this.#positions.slice(0, 3 * this.#vertexCount),
      normals: this.#normals.slice(0, 3 * this.#vertexCount),
      indices: new Uint32Array(this.#indices.buffer.slice(0, 4 * this.#indexCount)),
    };
  }

  #collectLeaves(x: number, y: number, z: number, size: number): void {
    const { origin, cellSize, cellCount } = this.#grid;
    if (Math.max(x, y, z) >= cellCount) return;
    const half = size / 2;
    const centerX = origin[0] + (x + half) * cellSize;
    const centerY = origin[1] + (y + half) * cellSize;
    const centerZ = origin[2] + (z + half) * cellSize;
    if (!this.#surface.mayIntersectSphere(centerX, centerY, centerZ, Math.sqrt(3) * half * cellSize)) return;
    if (size === LEAF_SIZE) {
      this.#leavesBySlab[z / LEAF_SIZE].push(x, y);
      return;
    }
    for (let child = 0; child < 8; child++) {
      this.#collectLeaves(x + half * (child & 1), y + half * ((child >> 1) & 1), z + half * (child >> 2), half);
    }
  }

  #getSlot(x: number, y: number, z: number): number {
    const sampleCount = this.#grid.cellCount + 1;
    return ((z & (2 * LEAF_SIZE - 1)) * sampleCount + y) * sampleCount + x;
  }

  #polygonizeCell(x: number, y: number, z: number): void {
    const { origin, cellSize, cellCount } = this.#grid;
    if (Math.max(x, y, z) >= cellCount) return;
    const values = this.#values;
    const cornerSlots = this.#cornerSlots;
    let caseIndex = 0;
    for (let corner = 0; corner < 8; corner++) {
      const i = x + (corner & 1);
      const j = y + ((corner >> 1) & 1);
      const k = z + (corner >> 2);
      const slot = this.#getSlot(i, j, k);
      cornerSlots[corner] = slot;
      values[slot] ||= this.#surface.getValue(
        origin[0] + i * cellSize,
        origin[1] + j * cellSize,
        origin[2] + k * cellSize,
      );
      if (values[slot] >= 0) caseIndex |= 1 << corner;
    }
    const edges = this.#caseTable[caseIndex];
    if (this.#indices.length < this.#indexCount + edges.length) {
      this.#indices = ensureCapacity(this.#indices, 2 * (this.#indexCount + edges.length));
    }
    for (let i = 0; i < edges.length; i++) {
      const corner = (edges[i] / 3) | 0;
      const axis = edges[i] - 3 * corner;
      const edgeSlot = 3 * cornerSlots[corner] + axis;
      this.#edgeVertices[edgeSlot] ||= this.#addVertex(
        x + (corner & 1),
        y + ((corner >> 1) & 1),
        z + (corner >> 2),
        axis,
        values[cornerSlots[corner]],
        values[cornerSlots[corner | (1 << axis)]],
      );
      this.#indices[this.#indexCount++] = this.#edgeVertices[edgeSlot] - 1;
    }
  }

  /** Adds the vertex on the edge from sample (i, j, k) along `axis`, and returns 1 + its index. */
  #addVertex(i: number, j: number, k: number, axis: number, startValue: number, endValue: number): number {
    const offset = 3 * this.#vertexCount;
    if (offset === this.#positions.length) {
      this.#positions = ensureCapacity(this.#positions, 2 * this.#vertexCount + 1, 3);
      this.#normals = ensureCapacity(this.#normals, 2 * this.#vertexCount + 1, 3);
    }
    const positions = this.#positions;
    const { origin, cellSize } = this.#grid;
    const fraction =
      startValue >= 0 ? interpolateCrossing(startValue, endValue, 0) : 1 - interpolateCrossing(endValue, startValue, 0);
    positions[offset] = origin[0] + i * cellSize;
    positions[offset + 1] = origin[1] + j * cellSize;
    positions[offset + 2] = origin[2] + k * cellSize;
    positions[offset + axis] += clamp(fraction, MIN_CROSSING_FRACTION, 1 - MIN_CROSSING_FRACTION) * cellSize;
    this.#surface.writeNormal(this.#normals, offset, positions[offset], positions[offset + 1], positions[offset + 2]);
    return ++this.#vertexCount;
  }
}

/** Triangulates `surface` by marching cubes. Triangles are counter-clockwise from outside, and share vertices. */
export function polygonize(surface: ImplicitSurface, grid: CubicGrid): Mesh {
  return new Polygonizer(surface, grid).createMesh();
}
