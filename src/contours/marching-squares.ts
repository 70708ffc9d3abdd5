import { getSignedArea, type Ring } from './ring.ts';

/** Samples at integer coordinates from (0, 0) to (width - 1, height - 1). Inside is `value >= level`; NaN is outside. */
export interface SampleGrid {
  readonly width: number;
  readonly height: number;
  readonly level: number;
  getValue(column: number, row: number): number;
  /** The value at the centre of the cell with this top left corner. Called only to disambiguate saddle cells. */
  getCellCenterValue(column: number, row: number): number;
  /** Replaces linear interpolation: the fraction of the outward step at which the value crosses `level`. */
  findCrossing?(column: number, row: number, outwardX: number, outwardY: number): number;
}

/** Separates a crossing from a sample whose value differs from `level`, for any ratio of the two values. */
const MIN_CROSSING_FRACTION = 1e-9;

/** The fraction of the step from the inside sample to the outside sample at which the value equals `level`. */
export function interpolateCrossing(insideValue: number, outsideValue: number, level: number): number {
  if (insideValue === level) return 0;
  // Halved, so that the difference of two huge values does not overflow.
  const halfRange = insideValue / 2 - outsideValue / 2;
  if (!(halfRange > 0 && halfRange < Infinity)) return 0.5;
  return Math.min(
    Math.max((insideValue / 2 - level / 2) / halfRange, MIN_CROSSING_FRACTION),
    1 - MIN_CROSSING_FRACTION,
  );
}

function isBetween(before: number, middle: number, after: number): boolean {
  return (middle - before) * (after - middle) > 0;
}

/** Skips a duplicate of the last point, and merges collinear points along a row or a column. */
function appendPoint(ring: Ring, x: number, y: number): void {
  const lastIndex = ring.length - 2;
  if (lastIndex >= 0 && ring[lastIndex] === x && ring[lastIndex + 1] === y) return;
  const isCollinear =
    lastIndex >= 2 &&
    ((ring[lastIndex] === x && ring[lastIndex - 2] === x && isBetween(ring[lastIndex - 1], ring[lastIndex + 1], y)) ||
      (ring[lastIndex + 1] === y && ring[lastIndex - 1] === y && isBetween(ring[lastIndex - 2], ring[lastIndex], x)));
  if (isCollinear) ring.length = lastIndex;
  ring.push(x, y);
}

/**
 * Marching squares by contour following, with the inside on the right, so holes have the opposite winding. The start
 * must be an inside sample whose left neighbour is outside; `onStartSample` is called for every such sample on the
 * ring. Returns `undefined` for a ring of zero area.
 */
export function traceRing(
  grid: SampleGrid,
  startColumn: number,
  startRow: number,
  onStartSample: (column: number, row: number) => void,
): Ring | undefined {
  const { width, height, level } = grid;
  const isOnGrid = (column: number, row: number): boolean => column >= 0 && row >= 0 && column < width && row < height;
  const readSample = (column: number, row: number): number =>
    isOnGrid(column, row) ? grid.getValue(column, row) : Number.NaN;

  const ring: Ring = [];
  let column = startColumn;
  let row = startRow;
  // The unit step from the inside sample to the outside sample.
  let outwardX = -1;
  let outwardY = 0;
  let insideValue = readSample(column, row);
  let outsideValue = readSample(column - 1, row);
  do {
    if (outwardX < 0) onStartSample(column, row);
    const fraction = isOnGrid(column + outwardX, row + outwardY)
      ? (grid.findCrossing?.(column, row, outwardX, outwardY) ?? interpolateCrossing(insideValue, outsideValue, level))
      : 0;
    appendPoint(ring, column + fraction * outwardX, row + fraction * outwardY);

    const forwardX = 0 - outwardY;
    const forwardY = outwardX;
    const forwardValue = readSample(column + forwardX, row + forwardY);
    const diagonalValue = readSample(column + forwardX + outwardX, row + forwardY + outwardY);
    const cellColumn = column + Math.min(forwardX + outwardX, 0);
    const cellRow = row + Math.min(forwardY + outwardY, 0);
    if (diagonalValue >= level && (forwardValue >= level || grid.getCellCenterValue(cellColumn, cellRow) >= level)) {
      column += forwardX + outwardX;
      row += forwardY + outwardY;
      outwardX = 0 - forwardX;
      outwardY = 0 - forwardY;
      insideValue = diagonalValue;
    } else if (forwardValue >= level) {
      column += forwardX;
      row += forwardY;
      insideValue = forwardValue;
      outsideValue = diagonalValue;
    } else {
      outwardX = forwardX;
      outwardY = forwardY;
      outsideValue = forwardValue;
    }
  } while (column !== startColumn || row !== startRow || outwardX >= 0);

  appendPoint(ring, ring[0], ring[1]);
  ring.length -= 2;
  return getSignedArea(ring) === 0 ? undefined : ring;
}
