/** Converts premultiplied RGBA bytes in place to straight alpha, as in `ImageData`. */
export function unpremultiply<Pixels extends Uint8ClampedArray>(pixels: Pixels): Pixels {
  for (let offset = 0; offset < pixels.length; offset += 4) {
    const alpha = pixels[offset + 3];
    if (alpha === 255 || alpha === 0) continue;
    const scale = 255 / alpha;
    pixels[offset] *= scale;
    pixels[offset + 1] *= scale;
    pixels[offset + 2] *= scale;
  }
  return pixels;
}
