import { type SVGCommand, SVGPathData, SVGPathDataTransformer } from 'svg-pathdata';
import { getRingBounds, type Ring } from '../contours/ring.ts';
import { clamp } from '../util/scalar.ts';

/** As a fraction of the path's longer side: a tenth of a pixel if that spans a 4K screen. */
export const RELATIVE_TOLERANCE = 1 / 40_000;

/** The ends and two interior points determine a cubic, so fewer steps could make a curve look collinear. */
const MIN_CURVE_STEP_COUNT = 3;
const MAX_CURVE_STEP_COUNT = 256;

/** Shared between the curves of a path, down to the minimum for each. */
const MAX_TOTAL_STEP_COUNT = 500_000;

const NUMBER = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?`;

/** The seven arguments of one arc, without the signs of the radii. A flag needs no separator after it. */
const ARC_ARGUMENTS = new RegExp(
  ['[-+]?(N)', '[-+]?(N)', '([-+]?N)', '([01])', '([01])', '([-+]?N)', '([-+]?N)']
    // Each lookahead and backreference make an atomic group, so that backtracking never splits a number.
    .map((argument, index) => `\\s*(?=(${argument.replace('N', NUMBER)}))\\${2 * index + 1}`)
    .join(''),
  'giy',
);

/** Rewrites what browsers accept but the parser does not: negative radii, leading zeros and redundant commas. */
function normalizeSyntax(path: string): string {
  return path
    .replace(/[\s,]+/g, ' ')
    .replace(/(?<=a)[^a-df-z]+/gi, (text) => text.replace(ARC_ARGUMENTS, ' $2 $4 $6 $8 $10 $12 $14 '))
    .replace(/(?<![\d.])0+(?=\d)/g, '')
    .trim();
}

/** SVG omits an arc between equal points. That, and one too flat to have an angle in float64, become lines. */
function replaceDegenerateArc(command: SVGCommand, startX: number, startY: number): SVGCommand {
  if (command.type !== SVGPathData.ARC) return command;
  const { x, y, rX, rY, lArcFlag } = command;
  const isDegenerate = Math.hypot(x - startX, y - startY) <= (lArcFlag ? 1e-12 : 1e-7) * Math.min(rX, rY);
  return isDegenerate ? { type: SVGPathData.LINE_TO, relative: false, x, y } : command;
}

/** Returns absolute move, line, cubic curve and close commands. */
function parsePath(path: string): SVGCommand[] {
  try {
    if (/z[\s,]*[-+.\d]/i.test(path)) throw new SyntaxError('Z takes no arguments.');
    // Reflected control points depend on the previous command's type, so they are resolved before any type changes.
    return new SVGPathData(normalizeSyntax(path))
      .toAbs()
      .normalizeST()
      .qtToC()
      .transform(SVGPathDataTransformer.NORMALIZE_HVZ(false, true, true, false))
      .transform(SVGPathDataTransformer.INFO(replaceDegenerateArc))
      .aToC().commands;
  } catch (cause) {
    throw new SyntaxError(`The path is not SVG path data, such as "M0 0 H9 V9 Z": ${(cause as Error).message}`, {
      cause,
    });
  }
}

/** With an infinite `tolerance`, each curve takes the minimum number of steps. */
function flattenCommands(commands: readonly SVGCommand[], tolerance: number): Ring[] {
  const curveCount = commands.filter(({ type }) => type === SVGPathData.CURVE_TO).length;
  const maxStepCount = clamp(Math.floor(MAX_TOTAL_STEP_COUNT / curveCount), MIN_CURVE_STEP_COUNT, MAX_CURVE_STEP_COUNT);
  const rings: Ring[] = [[0, 0]];
  for (const command of commands) {
    const ring = rings[rings.length - 1];
    if (command.type === SVGPathData.MOVE_TO) rings.push([command.x, command.y]);
    else if (command.type === SVGPathData.CLOSE_PATH) rings.push(ring.slice(0, 2));
    else if (command.type === SVGPathData.LINE_TO) ring.push(command.x, command.y);
    else if (command.type === SVGPathData.CURVE_TO) {
      const [startX, startY] = ring.slice(-2);
      const { x1, y1, x2, y2, x, y } = command;
      // Wang's formula: the chord error is at most 3/4 of the maximum second difference over stepCount².
      const secondDifference = Math.max(
        Math.hypot(startX - 2 * x1 + x2, startY - 2 * y1 + y2),
        Math.hypot(x1 - 2 * x2 + x, y1 - 2 * y2 + y),
      );
      const stepCount = clamp(
        Math.ceil(Math.sqrt((0.75 * secondDifference) / tolerance)) || 0,
        MIN_CURVE_STEP_COUNT,
        maxStepCount,
      );
      for (let step = 1; step <= stepCount; step++) {
        const t = step / stepCount;
        const u = 1 - t;
        const [a, b, c, d] = [u * u * u, 3 * t * u * u, 3 * t * t * u, t * t * t];
        ring.push(a * startX + b * x1 + c * x2 + d * x, a * startY + b * y1 + c * y2 + d * y);
      }
    }
  }
  if (!rings.every((ring) => ring.every((value) => Math.abs(value) < 1e38))) {
    throw new RangeError('The path has a coordinate outside the range of a 32-bit float');
  }
  return rings.filter(hasArea);
}

/** Whether the points of `ring` are not all collinear. Otherwise it fills nothing, and must not extend the bounds. */
function hasArea(ring: Ring): boolean {
  let [dx, dy] = [0, 0];
  for (let i = 2; i < ring.length; i += 2) {
    const [x, y] = [ring[i] - ring[0], ring[i + 1] - ring[1]];
    if (Math.abs(dx * y - dy * x) > 1e-12 * Math.max(x * x + y * y, dx * dx + dy * dy)) return true;
    if (x * x + y * y > dx * dx + dy * dy) [dx, dy] = [x, y];
  }
  return false;
}

/** Converts SVG path data to polygons. `tolerance` is their maximum distance from the curves. */
export function flattenPath(path: string): { rings: Ring[]; tolerance: number } {
  const commands = parsePath(path);
  const { longerSide } = getRingBounds(flattenCommands(commands, Infinity));
  const tolerance = RELATIVE_TOLERANCE * Math.max(longerSide, 0);
  return { rings: flattenCommands(commands, tolerance), tolerance };
}
