/** The mean of the red channel over a region given as fractions of the image, from its top left corner. */
export function getMeanRed(pixels, width, [left, top, right, bottom] = [0, 0, 1, 1]) {
  const height = pixels.length / 4 / width;
  let [sum, count] = [0, 0];
  for (let y = Math.round(top * height); y < Math.round(bottom * height); y++) {
    for (let x = Math.round(left * width); x < Math.round(right * width); x++, count++)
      sum += pixels[4 * (y * width + x)];
  }
  return sum / count;
}

/** Flames alone, on black. */
export const BARE_FLAMES = { glow: 0, sparks: 0, background: '#000' };
