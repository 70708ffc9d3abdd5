import { parsePremultipliedRgba, type Rgba } from '../../color/css.ts';
import { getPaletteColors, type Palette } from '../../color/palettes.ts';
import { createColorLut, createRamp, FINE_LUT_SIZE } from '../../color/ramp.ts';
import { clamp, lerp, smoothstep } from '../../util/scalar.ts';

const HEAT_LEVEL_COUNT = 256;

/** The heat that maps to the end of the palette. It is the mean heat of the fuel. */
const SATURATION_HEAT = 128;

/**
 * Composites an emitted `color` over `background`. Its alpha is its largest channel, so it is unchanged over black and
 * adds no dark fringe to other colours. `coldColor` is subtracted where `heat`, from 0 to 1, is low.
 */
function compositeEmission(
  background: string | undefined,
  color: Rgba,
  coldColor: Rgba,
  heat: number,
  tint?: Rgba,
): Rgba {
  if (background === undefined) return color;
  const coldWeight = 1 - smoothstep(0, 0.3, heat);
  const emission = [0, 1, 2].map((i) => Math.max(0, color[i] - coldWeight * coldColor[i]));
  const alpha = Math.max(...emission);
  const tintScale = tint ? alpha / (Math.max(tint[0], tint[1], tint[2]) || 1) : 0;
  const [red, green, blue] = emission.map((channel, i) => (tint ? lerp(channel, tintScale * tint[i], 0.5) : channel));
  const backdrop = parsePremultipliedRgba(background).map((channel) => (1 - alpha) * channel);
  return [red + backdrop[0], green + backdrop[1], blue + backdrop[2], alpha + backdrop[3]];
}

/** One premultiplied colour per heat level, quantized to 8 bits so that the GPU and the CPU round identically. */
export function createCellColorLut(palette: Palette, background?: string): Float32Array {
  const colors = getPaletteColors(palette);
  const sampleRamp = createRamp(colors);
  const getColor = (heat: number): Rgba =>
    colors.length === HEAT_LEVEL_COUNT
      ? parsePremultipliedRgba(colors[heat])
      : sampleRamp(clamp(heat / SATURATION_HEAT, 0, 1));
  const coldColor = getColor(0);
  return createColorLut(HEAT_LEVEL_COUNT, (heat) =>
    compositeEmission(background, getColor(heat), coldColor, heat / SATURATION_HEAT),
  ).map((channel) => Math.round(255 * channel) / 255);
}

/** Premultiplied colours by tone-mapped emission. */
export function createFlameColorLut(palette: Palette, background?: string): Float32Array {
  const sampleRamp = createRamp(getPaletteColors(palette));
  const coldColor = sampleRamp(0);
  const midColor = sampleRamp(0.6);
  return createColorLut(FINE_LUT_SIZE, (index) => {
    const heat = index / (FINE_LUT_SIZE - 1);
    return compositeEmission(background, sampleRamp(heat), coldColor, heat, heat < 0.6 ? midColor : undefined);
  });
}

/** A coarse table of the palette's colours as light, by heat, for the halo and the sparks. */
export function createEmissionColors(palette: Palette): Rgba[] {
  const sampleRamp = createRamp(getPaletteColors(palette));
  return Array.from({ length: 64 }, (_, index) =>
    compositeEmission('transparent', sampleRamp(index / 63), sampleRamp(0), index / 63),
  );
}
