import type { Color, P3 } from 'culori';
import {
  converter,
  convertLrgbToRgb,
  modeA98,
  modeHsl,
  modeHwb,
  modeLab,
  modeLch,
  modeLrgb,
  modeOklab,
  modeOklch,
  modeP3,
  modeProphoto,
  modeRec2020,
  modeRgb,
  modeXyz50,
  modeXyz65,
  parse,
  useMode as registerMode,
} from 'culori/fn';

// Browser bundles use parse-browser.ts instead of this file: see "browser" in package.json.

const RGB_MODES = [modeRgb, modeHsl, modeHwb, modeLrgb, modeP3, modeA98, modeProphoto, modeRec2020];
const CIE_MODES = [modeLab, modeLch, modeOklab, modeOklch, modeXyz50, modeXyz65];
for (const mode of [...RGB_MODES, ...CIE_MODES]) registerMode(mode);

const toRgb = converter('rgb');

/** Adds the two colour spaces that culori does not know by name: `xyz` and `display-p3-linear`. */
function parseWithAliases(text: string): Color | undefined {
  const color = parse(text.replace(/^(color\(\s*xyz)\s/, '$1-d65 ').replace('display-p3-linear', 'display-p3'));
  // Display P3 has the transfer function of sRGB.
  const isLinearP3 = color?.mode === 'p3' && text.includes('display-p3-linear');
  return isLinearP3 ? ({ ...convertLrgbToRgb(color), mode: 'p3' } as P3) : color;
}

/** This parser needs no canvas. */
export function isParserMissing(_text: string): boolean {
  return false;
}

/** Returns unclipped sRGB red, green, blue and alpha, or `undefined` if the lowercase `text` is not a colour. */
export function parseChannels(text: string): number[] | undefined {
  // culori accepts hexadecimal digits without `#`, which CSS does not.
  if (/^[\da-f]+$/.test(text)) return undefined;
  try {
    const color = toRgb(parseWithAliases(text));
    if (!color) return undefined;
    // Browsers store these three notations as 8-bit channels.
    const isLegacy = /^(?:rgb|hsl|hwb)/.test(text);
    const channels = [color.r, color.g, color.b].map((channel) =>
      isLegacy ? Math.round(255 * channel) / 255 : channel,
    );
    return [...channels, color.alpha ?? 1];
  } catch {
    // culori throws on some malformed colours, such as rgb(1px 2 3), and returns undefined on others.
    return undefined;
  }
}
