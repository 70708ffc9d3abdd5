import { convertOklabToRgb, convertRgbToOklab, interpolatorSplineMonotone } from 'culori/fn';
import { clamp } from '../util/scalar.ts';
import { parseStraightRgba, type Rgba } from './css.ts';

/** A gradient: premultiplied sRGB for a position from 0 to 1. */
export type Ramp = (position: number) => Rgba;

/** The size of a LUT that is sampled without filtering: adjacent entries differ by less than the dither's amplitude. */
export const FINE_LUT_SIZE = 2048;

/**
 * A gradient through evenly spaced colours. It mixes in Oklab, premultiplied as CSS does, along a monotone spline:
 * linear segments would show a Mach band at every stop.
 */
export function createRamp(colors: readonly string[]): Ramp {
  const stops = (colors.length > 1 ? colors : [colors[0], colors[0]]).map((color) => {
    const [r, g, b, alpha] = parseStraightRgba(color);
    const lab = convertRgbToOklab({ r, g, b });
    return [lab.l * alpha, lab.a * alpha, lab.b * alpha, alpha];
  });
  const [getLightness, getA, getB, getAlpha] = [0, 1, 2, 3].map((channel) =>
    interpolatorSplineMonotone(stops.map((stop) => stop[channel])),
  );
  return (position) => {
    const alpha = clamp(getAlpha(position), 0, 1);
    const divisor = alpha || 1;
    const { r, g, b } = convertOklabToRgb({
      l: getLightness(position) / divisor,
      a: getA(position) / divisor,
      b: getB(position) / divisor,
    });
    return [clamp(r, 0, 1) * alpha, clamp(g, 0, 1) * alpha, clamp(b, 0, 1) * alpha, alpha];
  };
}

/** A periodic gradient: its last colour is followed by its first. */
export function createCyclicRamp(colors: readonly string[]): Ramp {
  const count = colors.length;
  const samplePaddedRamp = createRamp([colors[count - 1], ...colors, colors[0], colors[1 % count]]);
  return (position) => samplePaddedRamp((1 + position * count) / (count + 2));
}

/** A lookup table of RGBA floats. */
export function createColorLut(size: number, getColor: (index: number) => Rgba): Float32Array {
  const lut = new Float32Array(4 * size);
  for (let index = 0; index < size; index++) lut.set(getColor(index), 4 * index);
  return lut;
}
