import { clamp } from '../util/scalar.ts';
import { isParserMissing, parseChannels } from './parse.ts';

/** Red, green, blue and alpha from 0 to 1, in sRGB. */
export type Rgba = readonly [number, number, number, number];

const MAX_CACHE_SIZE = 16384;
const cache = new Map<string, Rgba>();

/** Whether `text` can be resolved only by `getComputedStyle`, as `var()`, `currentcolor` and nested functions can. */
export function requiresComputedStyle(text: string): boolean {
  return (
    /\b(?:var|color-mix|contrast-color|light-dark)\(|\([^()]*\(|\(\s*from\s|\bcurrentcolor\b/i.test(text) ||
    isParserMissing(text)
  );
}

/** Parses a CSS colour to straight alpha, clipped to sRGB. Returns `undefined` if it is invalid or needs a document. */
export function parseColor(text: string): Rgba | undefined {
  const cached = cache.get(text);
  if (cached || requiresComputedStyle(text)) return cached;
  const rgba = parseChannels(text.trim().toLowerCase())?.map((channel) => clamp(channel || 0, 0, 1)) as
    | Rgba
    | undefined;
  if (cache.size === MAX_CACHE_SIZE) cache.clear();
  if (rgba) cache.set(text, rgba);
  return rgba;
}

/** Parses a validated colour to straight alpha. */
export function parseStraightRgba(text: string): Rgba {
  return parseColor(text) as Rgba;
}

/** Parses a validated colour to premultiplied alpha. */
export function parsePremultipliedRgba(text: string): Rgba {
  const [red, green, blue, alpha] = parseStraightRgba(text);
  return [red * alpha, green * alpha, blue * alpha, alpha];
}
