export { getMatchingPixelFraction } from '../../src/app/benchmark/agreement.ts';

/** The mean difference of two images' bytes. */
export function getMeanDifference(first, second) {
  let sum = 0;
  for (let offset = 0; offset < first.length; offset++) sum += Math.abs(first[offset] - second[offset]);
  return sum / first.length;
}

export function getPixel(pixels, width, x, y) {
  return [...pixels.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
}

/** The fraction of pixels for which `test(red, green, blue, alpha)` holds. */
export function getPixelFraction(pixels, test) {
  let count = 0;
  for (let offset = 0; offset < pixels.length; offset += 4)
    count += Number(test(pixels[offset], pixels[offset + 1], pixels[offset + 2], pixels[offset + 3]));
  return count / (pixels.length / 4);
}

/** A decoded PNG's pixels with four channels. */
export function toRgba({ data, channels, width, height }) {
  return new Uint8ClampedArray(4 * width * height).map((_, offset) =>
    offset % 4 < channels ? data[channels * (offset >> 2) + (offset % 4)] : 255,
  );
}

/** A palette that shows classic fire's heat as grey. */
export const GRAYSCALE_PALETTE = Array.from({ length: 256 }, (_, heat) => `rgb(${heat} ${heat} ${heat})`);

export const WHITE_ON_BLACK = { color: '#fff', background: '#000' };

/** Intersection over union of two predicates on a pixel index. */
export function getIntersectionOverUnion(count, first, second) {
  let [both, either] = [0, 0];
  for (let pixel = 0; pixel < count; pixel++) {
    const [a, b] = [first(pixel), second(pixel)];
    both += Number(a && b);
    either += Number(a || b);
  }
  return both / either;
}
