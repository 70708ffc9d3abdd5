// The browser's own parser, which is several kilobytes smaller than culori's.

const HEX_PATTERN = /^#(?:(?:[\da-f]{3}){1,2}|(?:[\da-f]{4}){1,2})$/;

let context: OffscreenCanvasRenderingContext2D | undefined;

/**
 * Whether `text` has the syntax of a colour name or function, and there is no canvas to parse it. That is so on a server
 * that runs a browser bundle, as with Vite's `ssr.target: 'webworker'`. Such a colour is resolved by `mount`.
 */
export function isParserMissing(text: string): boolean {
  return !globalThis.OffscreenCanvas && /^(?!transparent$)[a-z]+(?:\(.*\))?$/is.test(text.trim());
}

/** Returns the canvas's serialization of a colour, or `undefined` if `text` is not one. */
function serializeColor(text: string): string | undefined {
  if (!globalThis.OffscreenCanvas) return text === 'transparent' ? '#0000' : undefined;
  context ??= new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  // An invalid assignment is ignored, which leaves the gradient.
  context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = text;
  const style: unknown = context.fillStyle;
  return typeof style === 'string' ? style : undefined;
}

/** Returns unclipped sRGB red, green, blue and alpha, or `undefined` if the lowercase `text` is not a colour. */
export function parseChannels(text: string): number[] | undefined {
  const serialized = text[0] === '#' ? text : serializeColor(text);
  if (!serialized) return undefined;
  if (serialized[0] === '#') {
    const pairs = HEX_PATTERN.test(serialized)
      ? serialized
          .slice(1)
          .replace(serialized.length < 6 ? /./g : /^/, '$&$&')
          .concat('ff')
          .match(/../g)
      : null;
    return pairs?.slice(0, 4).map((pair) => Number.parseInt(pair, 16) / 255);
  }
  const srgbText = serialized.startsWith('rgb')
    ? serialized
    : (serializeColor(`color-mix(in srgb,${text},${text})`) ?? '');
  const [red, green, blue, alpha = 1] = srgbText.match(/-?[\d.]+(?:e[-+]?\d+)?|none/g)?.map(Number) ?? [];
  const channelMax = srgbText.startsWith('rgb') ? 255 : 1;
  return blue === undefined ? undefined : [red / channelMax, green / channelMax, blue / channelMax, alpha];
}
