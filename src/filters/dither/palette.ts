import { parseStraightRgba } from '../../color/css.ts';
import { getPaletteColors, type Palette } from '../../color/palettes.ts';

/** The palette's own colours, with no interpolation, as RGBA floats with straight alpha. */
export function createDitherPalette(palette: Palette): Float32Array {
  return Float32Array.from(getPaletteColors(palette).flatMap(parseStraightRgba));
}
