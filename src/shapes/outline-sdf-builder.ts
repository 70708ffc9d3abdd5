import { getSquaredSegmentDistance } from '../util/geometry.ts';
import { clamp } from '../util/scalar.ts';
import { createInteriorTest, type Edge, extractBoundary } from './boundary.ts';
import { type OutlineSdf, SDF_RANGE } from './outline-sdf.ts';
import type { Outline } from './schema.ts';

/** Within this many cells of the boundary, the distance is computed from the edges. */
const EXACT_BAND_CELLS = 2;

/** An upper bound of the distance from a cell's centre to its corners, in cells. */
const CELL_RADIUS = 0.71;

function getEdgeDistance(edge: Edge, x: number, y: number): number {
  return Math.sqrt(getSquaredSegmentDistance(x - edge[0], y - edge[1], edge[2], edge[3]));
}

/**
 * The edges that can be nearest to a point of the cell centred on (x, y): those that may cross it, and those that are
 * nearest to one of 3×3 points from corner to corner. An edge that is missed lies between two that are kept, at least
 * a fifth of a cell away, so the distance is still exact on the boundary.
 */
function selectCellEdges(edges: readonly Edge[], x: number, y: number, cellSize: number): Edge[] {
  const selected = new Set(edges.filter((edge) => getEdgeDistance(edge, x, y) <= CELL_RADIUS * cellSize));
  for (let i = 0; i < 9; i++) {
    const [sampleX, sampleY] = [x + ((i % 3) - 1) * 0.5 * cellSize, y + (Math.floor(i / 3) - 1) * 0.5 * cellSize];
    const distances = edges.map((edge) => getEdgeDistance(edge, sampleX, sampleY));
    const maxDistance = distances.reduce((min, distance) => Math.min(min, distance)) + 0.01 * cellSize;
    for (const [index, edge] of edges.entries()) if (distances[index] <= maxDistance) selected.add(edge);
  }
  return [...selected];
}

/** A vector distance transform: exact distances in a band around the edges, then nearest-edge propagation. */
function buildOutlineSdf(outline: Outline): OutlineSdf {
  const { edges, layout } = extractBoundary(outline);
  const { halfSize } = layout;
  const gridSize = clamp(Math.round(9 * Math.sqrt(edges.length)), 96, 384);
  const cellCount = gridSize * gridSize;
  const cellSize = (2 * SDF_RANGE) / gridSize;
  const getCenterX = (cell: number): number => ((cell % gridSize) + 0.5) * cellSize - SDF_RANGE;
  const getCenterY = (cell: number): number => getCenterX(Math.floor(cell / gridSize));
  const getCellIndex = (position: number): number => Math.floor((position + SDF_RANGE) / cellSize);
  const distances = new Float64Array(cellCount).fill(2 * SDF_RANGE);
  const nearestEdges: (Edge | undefined)[] = new Array(cellCount).fill(undefined);
  const updateNearestEdge = (cell: number, edge: Edge): number => {
    const distance = getEdgeDistance(edge, getCenterX(cell), getCenterY(cell));
    if (distance < distances[cell]) {
      distances[cell] = distance;
      nearestEdges[cell] = edge;
    }
    return distance;
  };

  const edgesByCell = new Map<number, Edge[]>();
  const margin = (EXACT_BAND_CELLS + CELL_RADIUS) * cellSize;
  for (const edge of edges) {
    const [x, y, dx, dy] = edge;
    const lastRow = getCellIndex(Math.max(y, y + dy) + margin);
    const lastColumn = getCellIndex(Math.max(x, x + dx) + margin);
    for (let row = getCellIndex(Math.min(y, y + dy) - margin); row <= lastRow; row++) {
      for (let column = getCellIndex(Math.min(x, x + dx) - margin); column <= lastColumn; column++) {
        const cell = row * gridSize + column;
        if (updateNearestEdge(cell, edge) <= margin && !edgesByCell.get(cell)?.push(edge))
          edgesByCell.set(cell, [edge]);
      }
    }
  }

  const neighborOffsets = [1, gridSize - 1, gridSize, gridSize + 1];
  for (const step of [1, -1, 1, -1]) {
    for (let i = 0, cell = step > 0 ? 0 : cellCount - 1; i < cellCount; i++, cell += step) {
      for (const offset of neighborOffsets) {
        const edge = nearestEdges[cell - step * offset];
        if (edge && edge !== nearestEdges[cell]) updateNearestEdge(cell, edge);
      }
    }
  }

  const isInterior = createInteriorTest(edges, 'nonzero');
  const signedDistances = distances.map((distance, cell) => {
    const [x, y] = [getCenterX(cell), getCenterY(cell)];
    // The offset in y keeps the test's ray from passing through a vertex.
    return Math.abs(x) < halfSize[0] && Math.abs(y) < halfSize[1] && isInterior(x, y + 1e-9) ? -distance : distance;
  });
  const data: number[] = [];
  for (let cell = 0; cell < cellCount; cell++) {
    const column = cell % gridSize;
    const [left, right] = [column > 0 ? cell - 1 : cell, column < gridSize - 1 ? cell + 1 : cell];
    data.push(signedDistances[left], signedDistances[cell], signedDistances[right], 0);
  }
  for (const [cell, nearbyEdges] of edgesByCell) {
    const candidates = selectCellEdges(nearbyEdges, getCenterX(cell), getCenterY(cell), cellSize);
    data[4 * cell + 3] = data.length / 4;
    data.push(candidates.length, 0, 0, 0);
    for (const edge of candidates) data.push(...edge);
  }
  const minDistance = signedDistances.reduce((min, distance) => Math.min(min, distance), 0);
  const depth = edges.length && CELL_RADIUS * cellSize - minDistance;
  return { data: Float32Array.from(data), gridSize, depth, ...layout };
}

const sdfCache = new WeakMap<Outline, OutlineSdf>();

export function getOutlineSdf(outline: Outline): OutlineSdf {
  if (!sdfCache.has(outline)) sdfCache.set(outline, buildOutlineSdf(outline));
  return sdfCache.get(outline) as OutlineSdf;
}
