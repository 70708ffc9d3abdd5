import { getSignedArea, type Ring, reverseRing } from '../../contours/ring.ts';
import { TAU } from '../../util/scalar.ts';
import type { AssDrawing } from './drawing.ts';
import type { AssStyle } from './event.ts';
import type { DrawingTransform, OverrideState } from './override-tags.ts';

/** In pixels, from the viewer to the screen, for `\frx` and `\fry`. */
const PERSPECTIVE_DISTANCE = 312.5;

/** A drawing with the state of the tags before it. A line lays out its drawings side by side, like glyphs. */
export interface DrawingRun {
  readonly drawing: AssDrawing;
  readonly transform: DrawingTransform;
  readonly drawingScale: number;
  readonly baselineOffset: number;
}

interface RunMetrics {
  readonly scaleX: number;
  readonly scaleY: number;
  readonly advance: number;
  readonly ascent: number;
  readonly descent: number;
}

function throwMissingStyleError(missingTag: string, fields: string): never {
  throw new TypeError(
    `The line has no ${missingTag}, so its position depends on its style. Add ${missingTag} to the line, ` +
      `put its "Style:" line before the "Dialogue:" line, or pass options.style with ${fields}`,
  );
}

function measureRun({ drawing, transform, drawingScale, baselineOffset }: DrawingRun): RunMetrics {
  const [scaleX, scaleY] = [transform.fscx, transform.fscy].map(
    (percentage) => percentage / 100 / 2 ** (drawingScale - 1),
  );
  const [ascent, descent] = [(drawing.height - baselineOffset) * scaleY, baselineOffset * scaleY];
  return { scaleX, scaleY, advance: drawing.width * scaleX, ascent, descent };
}

/** The position of a line with no `\pos`. `anchor` is the alignment as fractions of a box's width and height. */
function getMarginPosition(style: AssStyle, anchor: readonly number[], width: number, height: number): number[] {
  const getMargin = (name: 'marginL' | 'marginR' | 'marginV', weight: number): number =>
    weight === 0 ? 0 : weight * (style[name] ?? throwMissingStyleError('\\pos', 'marginL, marginR and marginV'));
  return [
    anchor[0] * width + getMargin('marginL', 1 - anchor[0]) - getMargin('marginR', anchor[0]),
    anchor[1] * height + getMargin('marginV', 1 - 2 * anchor[1]),
  ];
}

/** Returns a function that rotates a point about `origin`, around z, then x, then y, and projects it to the screen. */
function createProjection(
  { frx, fry, frz }: DrawingTransform,
  origin: readonly number[],
): (x: number, y: number) => number[] {
  const angles = [frx, fry, frz].map((degrees) => (TAU * degrees) / 360);
  const [sinX, sinY, sinZ] = angles.map(Math.sin);
  const [cosX, cosY, cosZ] = angles.map(Math.cos);
  return (x, y) => {
    const rotatedX = (x - origin[0]) * cosZ + (y - origin[1]) * sinZ;
    const rotatedY = (y - origin[1]) * cosZ - (x - origin[0]) * sinZ;
    const depth = rotatedX * sinY - rotatedY * sinX * cosY;
    const scale = PERSPECTIVE_DISTANCE / (PERSPECTIVE_DISTANCE + depth);
    if (!(scale > 0 && scale < 100))
      throw new RangeError('\\frx and \\fry rotate part of the drawing behind the viewer');
    return [origin[0] + scale * (rotatedX * cosY + rotatedY * sinX * sinY), origin[1] + scale * rotatedY * cosX];
  };
}

/** Positions the drawings of a line in a video of `width` × `height` pixels, as libass does. */
export function layOutDrawings(
  runs: readonly DrawingRun[],
  state: OverrideState,
  style: AssStyle,
  width: number,
  height: number,
): Ring[] {
  const alignment = state.alignment ?? throwMissingStyleError('\\an', 'alignment');
  const anchor = [((alignment - 1) % 3) / 2, 1 - Math.floor((alignment - 1) / 3) / 2];
  const position = state.position ?? getMarginPosition(style, anchor, width, height);
  const metrics = runs.map(measureRun);
  const lineAscent = metrics.reduce((max, { ascent }) => Math.max(max, ascent), 0);
  const lineDescent = metrics.reduce((max, { descent }) => Math.max(max, descent), 0);
  const baseline = position[1] - anchor[1] * (lineAscent + lineDescent) + lineAscent;
  let penX = position[0] - anchor[0] * metrics.reduce((sum, { advance }) => sum + advance, 0);

  return runs.flatMap(({ drawing, transform }, index) => {
    const { scaleX, scaleY, advance, ascent } = metrics[index];
    const project = createProjection(transform, state.origin ?? position);
    const rings = drawing.rings.map((ring) => {
      const points: Ring = [];
      for (let i = 0; i < ring.length; i += 2) {
        const shearedX = ring[i] + transform.fax * ring[i + 1];
        const shearedY = ring[i + 1] + transform.fay * ring[i];
        points.push(...project(penX + scaleX * shearedX, baseline - ascent + scaleY * shearedY));
      }
      return points;
    });
    penX += advance;
    // With one orientation, overlapping drawings add under the non-zero rule instead of cancelling.
    return rings.reduce((sum, ring) => sum + getSignedArea(ring), 0) < 0 ? rings.map(reverseRing) : rings;
  });
}
