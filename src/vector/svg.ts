import { formatHex } from '../color/hex.ts';
import { getRingBounds, type Ring } from '../contours/ring.ts';
import { formatPolylines, formatRings, roundToHundredths } from './coordinates.ts';
import type { LayerOutline } from './outline.ts';
import type { PaintedPath } from './paint.ts';
import type { Rings } from './trace.ts';

export function toPathData(rings: readonly Ring[]): string {
  return formatRings(rings)
    .map(([first, rest]) => `M${first}L${rest}Z`)
    .join('');
}

/** Returns an empty string for a path with no geometry. */
function formatPathElement({ color, rings, polylines, strokeWidth }: PaintedPath): string {
  const data =
    toPathData(rings) +
    formatPolylines(polylines)
      .map(([first, rest]) => `M${first}L${rest}`)
      .join('');
  const paintName = strokeWidth ? 'stroke' : 'fill';
  const attributes = [`${paintName}="#${formatHex(color.slice(0, 3))}"`];
  if (color[3] < 1) attributes.push(`${paintName}-opacity="${Number(color[3].toFixed(3))}"`);
  if (strokeWidth) {
    attributes.push(
      `stroke-width="${roundToHundredths(strokeWidth)}" stroke-linejoin="round" stroke-linecap="round" fill="none"`,
    );
  }
  return data && `<path ${attributes.join(' ')} d="${data}"/>`;
}

/**
 * An SVG file with one path for each colour, and no background. Rings that do not come from `outline` are black. It
 * has no `id` attributes, so any number of files can be inlined in one page.
 */
export function toSvg(outline: Rings & Partial<LayerOutline>): string {
  const createBlackPath = (rings: readonly Ring[]): PaintedPath => ({
    color: [0, 0, 0, 1],
    zIndex: 0,
    rings: rings as Ring[],
    polylines: [],
  });
  const paths = outline?.paths ?? [outline?.rings, outline?.negativeRings ?? []].map(createBlackPath);
  const elements = paths.map(formatPathElement).filter(Boolean);
  const { max } = getRingBounds(outline.rings);
  const [width, height] = [outline.width ?? max[0], outline.height ?? max[1]].map((side) =>
    roundToHundredths(Math.max(side, 0)),
  );
  const openingTag = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`;
  return `${[openingTag, ...elements].join('\n  ')}\n</svg>\n`;
}
