import { pathShape } from '../shapes/from-path.ts';
import type { Outline } from '../shapes/schema.ts';

const STROKE_RADIUS = 10.5;

/** A line with round caps, wound clockwise so that overlapping strokes unite under the non-zero rule. */
function strokeLine(x1: number, y1: number, x2: number, y2: number): string {
  const scale = STROKE_RADIUS / Math.hypot(x2 - x1, y2 - y1);
  const [normalX, normalY] = [(y2 - y1) * scale, (x1 - x2) * scale];
  const cap = `A${STROKE_RADIUS} ${STROKE_RADIUS} 0 0 1`;
  return `M${x1 + normalX} ${y1 + normalY}L${x2 + normalX} ${y2 + normalY}${cap} ${x2 - normalX} ${y2 - normalY}L${x1 - normalX} ${y1 - normalY}${cap} ${x1 + normalX} ${y1 + normalY}Z`;
}

/** The lower half of a circle with round caps, or with `direction` −1 the upper half. */
function strokeSemicircle(x: number, y: number, radius: number, direction = 1): string {
  const arcTo = (arcRadius: number, sweep: number, offset: number): string =>
    `A${arcRadius} ${arcRadius} 0 0 ${sweep} ${x + direction * offset} ${y}`;
  const [outer, inner] = [radius + STROKE_RADIUS, radius - STROKE_RADIUS];
  return `M${x + direction * outer} ${y}${arcTo(outer, 1, -outer)}${arcTo(STROKE_RADIUS, 1, -inner)}${arcTo(inner, 0, inner)}${arcTo(STROKE_RADIUS, 1, outer)}Z`;
}

function strokeCircle(x: number, y: number, radius: number): string {
  return strokeSemicircle(x, y, radius) + strokeSemicircle(x, y, radius, -1);
}

/** The word "glow" in geometric letters, so that the presets depend on no font. */
export function createWordmark(): Outline {
  const g = strokeCircle(0, 0, 27) + strokeLine(27, -27, 27, 52) + strokeSemicircle(1, 52, 26);
  const l = strokeLine(61, -68, 61, 27);
  const o = strokeCircle(120, 0, 27);
  const w = [179, 213, 247].map((x) => strokeLine(x, -27, x, 10)).join('');
  return pathShape(g + l + o + w + strokeSemicircle(196, 10, 17) + strokeSemicircle(230, 10, 17));
}
