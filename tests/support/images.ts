/** An image whose pixels are given by `getColor(x, y)` as RGBA bytes. */
export function createImage(width, height, getColor) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let index = 0; index < width * height; index++) {
    data.set(getColor(index % width, Math.floor(index / width)), 4 * index);
  }
  return { width, height, data };
}

export const createSolidImage = (color) => createImage(1, 1, () => color);

export function getChannelMean(pixels, channel) {
  let sum = 0;
  for (let offset = channel; offset < pixels.length; offset += 4) sum += pixels[offset];
  return (4 * sum) / pixels.length;
}

/** The distinct colours as `r,g,b,a` strings, in order of first appearance. */
export function listColors(pixels) {
  const colors = new Set();
  for (let offset = 0; offset < pixels.length; offset += 4) colors.add(pixels.subarray(offset, offset + 4).join());
  return [...colors];
}
