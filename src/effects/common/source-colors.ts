import type { Rgba } from '../../color/css.ts';
import { getPaletteColors, type Palette } from '../../color/palettes.ts';
import { createColorLut, createRamp } from '../../color/ramp.ts';

export const PALETTE_LUT_SIZE = 256;

/** Converts to premultiplied linear light with gamma 2, in which two bright colours blend with no dark band. */
export function toLinearPremultiplied([red, green, blue, alpha]: Rgba): Rgba {
  return [red * red * alpha, green * green * alpha, blue * blue * alpha, alpha];
}

/** The linear premultiplied colours of positive sources that have no `color`, indexed by palette position. */
export function createPaletteLut(palette: Palette, color: string | undefined): Float32Array {
  const sampleRamp = createRamp(color ? [color] : getPaletteColors(palette));
  return createColorLut(PALETTE_LUT_SIZE, (index) => {
    const [red, green, blue, alpha] = sampleRamp(index / (PALETTE_LUT_SIZE - 1));
    const divisor = alpha || 1;
    return toLinearPremultiplied([red / divisor, green / divisor, blue / divisor, alpha]);
  });
}

/** Writes the entry of `lut` nearest to `position`, from 0 to 1, to `colors` at `offset`. */
export function writePaletteColor(colors: Float32Array, offset: number, lut: Float32Array, position: number): void {
  const lutOffset = 4 * ((position * (PALETTE_LUT_SIZE - 1) + 0.5) | 0);
  colors[offset] = lut[lutOffset];
  colors[offset + 1] = lut[lutOffset + 1];
  colors[offset + 2] = lut[lutOffset + 2];
  colors[offset + 3] = lut[lutOffset + 3];
}
