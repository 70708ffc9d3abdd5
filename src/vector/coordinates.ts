import { getSignedArea, type Ring } from '../contours/ring.ts';
import { throwValidationError } from '../schema/validation.ts';

/** The first point of a path and all its other points, as numbers separated by spaces. */
export type FormattedPoints = readonly [first: string, rest: string];

export function roundToHundredths(value: number): number {
  return Math.round(100 * value) / 100;
}

/** Converts to integer hundredths, and removes the points that then equal their predecessor. */
function quantizePoints(points: readonly number[], offsetX: number, offsetY: number): number[] {
  const quantized: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const x = Math.round(100 * (points[i] + offsetX));
    const y = Math.round(100 * (points[i + 1] + offsetY));
    if (x !== quantized[quantized.length - 2] || y !== quantized[quantized.length - 1]) quantized.push(x, y);
  }
  return quantized;
}

function formatQuantized(quantized: readonly number[]): FormattedPoints {
  const numbers = quantized.map((value) => value / 100);
  return [numbers.slice(0, 2).join(' '), numbers.slice(2).join(' ')];
}

function validatePointLists(lists: readonly (readonly number[])[], path: string): void {
  if (!Array.isArray(lists)) throwValidationError(path, 'a list of rings', lists);
  lists.forEach((points: readonly number[], index) => {
    const isValid =
      points?.length % 2 === 0 && points.every((value) => typeof value === 'number' && Math.abs(value) < 1e12);
    if (!isValid) throwValidationError(`${path}[${index}]`, 'pairs of finite numbers', points);
  });
}

/** Formats with two decimals. A ring that rounds to zero area is omitted, since libass renders it as a faint line. */
export function formatRings(rings: readonly Ring[], offsetX = 0, offsetY = 0): FormattedPoints[] {
  validatePointLists(rings, 'outline.rings');
  return rings
    .map((ring) => {
      const points = quantizePoints(ring, offsetX, offsetY);
      return points[0] === points.at(-2) && points[1] === points.at(-1) ? points.slice(0, -2) : points;
    })
    .filter((points) => getSignedArea(points) !== 0)
    .map(formatQuantized);
}

export function formatPolylines(polylines: readonly (readonly number[])[]): FormattedPoints[] {
  validatePointLists(polylines, 'outline.paths.polylines');
  return polylines
    .map((polyline) => quantizePoints(polyline, 0, 0))
    .filter((points) => points.length > 2)
    .map(formatQuantized);
}
