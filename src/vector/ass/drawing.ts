import { getRingBounds, type Ring } from '../../contours/ring.ts';
import { flattenPath } from '../../shapes/flatten-path.ts';

type Point = readonly number[];

export interface AssDrawing {
  readonly rings: Ring[];
  /** The size of the bounding box of all control points, which is what libass aligns. */
  readonly width: number;
  readonly height: number;
}

/** The Bézier control points of one segment of a uniform cubic B-spline. */
function convertSplineSegment(controlPoints: readonly Point[]): Point[] {
  const combine = (...weights: number[]): Point =>
    [0, 1].map((axis) => controlPoints.reduce((sum, point, i) => sum + (weights[i] * point[axis]) / 6, 0));
  return [combine(1, 4, 1, 0), combine(0, 4, 2, 0), combine(0, 2, 4, 0), combine(0, 1, 4, 1)];
}

function parsePoints(command: string, text: string): Point[] {
  const numbers = (text.match(/[^\s,]+/g) ?? []).map(Number);
  const groupSize = command === 'b' ? 6 : 2;
  if (numbers.length % groupSize || !numbers.every(Number.isFinite) || (command === 'c' && numbers.length > 0)) {
    const expected = command === 'c' ? 'no numbers' : `numbers in groups of ${groupSize}`;
    throw new SyntaxError(`The ASS drawing's "${(command + text).trim().slice(0, 40)}" needs ${expected}`);
  }
  return Array.from({ length: numbers.length / 2 }, (_, i) => numbers.slice(2 * i, 2 * i + 2));
}

/** Parses drawing commands as libass does, except that what libass would skip silently is an error. */
export function parseAssDrawing(commands: string): AssDrawing {
  const text = commands.toLowerCase();
  const invalidText = /^\s*[^m\s]\S*|[^mnlbspce\d\s.,+-]\S*/.exec(text)?.[0];
  if (invalidText !== undefined) {
    throw new SyntaxError(`The ASS drawing has "${invalidText.trim().slice(0, 20)}" in place of a command or a number`);
  }
  const pathParts: string[] = [];
  const controlPoints: Ring = [];
  let pen: Point = [0, 0];
  let splinePoints: Point[] = [];
  let isRingOpen = false;
  const appendSegments = (start: Point, pathCommand: string, points: readonly Point[]): void => {
    pathParts.push(isRingOpen ? '' : `M${start}`, pathCommand + points.join(' '));
    isRingOpen = true;
  };

  for (const [, command, argumentText] of text.matchAll(/([mnlbspc])([^mnlbspc]*)/g)) {
    const points = parsePoints(command, argumentText);
    if (command === 's') splinePoints = [pen];
    else if (command !== 'p' && command !== 'c') splinePoints = [];
    // `n` moves the pen but leaves the ring open, so it has no effect on a ring that has started.
    if (command === 'm') isRingOpen = false;
    if ((command === 'l' || command === 'b') && points.length > 0)
      appendSegments(pen, command === 'l' ? 'L' : 'C', points);
    if (splinePoints.length > 0) {
      for (const point of command === 'c' ? splinePoints.slice(0, 3) : points) {
        if (splinePoints.push(point) < 4) continue;
        const [start, ...curvePoints] = convertSplineSegment(splinePoints.slice(-4));
        appendSegments(start, 'C', curvePoints);
      }
    }
    for (const point of points) controlPoints.push(point[0], point[1]);
    pen = points.at(-1) ?? pen;
  }
  const { min, max } = getRingBounds([controlPoints]);
  return {
    rings: flattenPath(pathParts.join('')).rings,
    width: Math.max(max[0] - min[0], 0),
    height: Math.max(max[1] - min[1], 0),
  };
}
