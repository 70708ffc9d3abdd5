import { formatHexColor } from '../../color/hex.ts';
import { createDataView, hasSignature } from './binary.ts';

const PNG_SIGNATURE = '\x89PNG';
const MAX_PIXEL_COUNT = 2 ** 25;

/** The byte lengths of the known BMP header versions. They distinguish a bitmap from text that starts with "BM". */
const BMP_HEADER_LENGTHS = [12, 16, 40, 52, 56, 64, 108, 124];

/** Width × height from a PNG or BMP header; `undefined` for any other file. */
export function getBitmapPixelCount(bytes: Uint8Array): number | undefined {
  const view = createDataView(bytes);
  if (bytes.length < 26) return undefined;
  if (hasSignature(bytes, 0, PNG_SIGNATURE)) return view.getUint32(16) * view.getUint32(20);
  const headerLength = view.getUint32(14, true);
  if (!hasSignature(bytes, 0, 'BM') || !BMP_HEADER_LENGTHS.includes(headerLength)) return undefined;
  if (headerLength === 12) return view.getUint16(18, true) * view.getUint16(20, true);
  return Math.abs(view.getInt32(18, true) * view.getInt32(22, true));
}

/** A canvas stores premultiplied alpha, which quantizes translucent colours, so this decodes them from the file. */
async function restoreStraightAlpha(bytes: Uint8Array, pixels: Uint8ClampedArray): Promise<void> {
  if (!hasSignature(bytes, 0, PNG_SIGNATURE)) {
    throw new Error('A browser cannot decode a translucent BMP exactly; save it as PNG');
  }
  const { convertIndexedToRgb, decode } = await import('fast-png');
  const png = decode(bytes);
  const data = png.palette && png.channels === 1 ? convertIndexedToRgb(png) : png.data;
  const channelCount = data.length / (pixels.length / 4);
  // Without an alpha channel, alpha is 0 or 255, and the canvas's values are exact.
  if (channelCount !== 2 && channelCount !== 4) return;
  for (let offset = 0; offset < pixels.length; offset++) {
    const channel = channelCount === 4 ? offset & 3 : Number((offset & 3) === 3);
    pixels[offset] = data[channelCount * (offset >> 2) + channel] / (png.depth === 16 ? 257 : 1);
  }
}

/** One colour per square swatch if all swatches are uniform, or else one per pixel along the longer side. */
function getStripColors(pixels: Uint8ClampedArray, width: number, height: number): string[] {
  const words = new Uint32Array(pixels.buffer);
  const [longerSide, shorterSide] = [Math.max(width, height), Math.min(width, height)];
  const [majorStride, minorStride] = width >= height ? [1, width] : [width, 1];
  let hasSwatches = longerSide % shorterSide === 0;
  for (let i = 0; i < longerSide && hasSwatches; i++) {
    const swatchColor = words[(i - (i % shorterSide)) * majorStride];
    for (let j = 0; j < shorterSide; j++) hasSwatches &&= words[i * majorStride + j * minorStride] === swatchColor;
  }
  const step = hasSwatches ? shorterSide : 1;
  return Array.from({ length: longerSide / step }, (_, index) => {
    const offset = 4 * index * step * majorStride;
    return formatHexColor(pixels[offset], pixels[offset + 1], pixels[offset + 2], pixels[offset + 3]);
  });
}

export async function decodeBitmapPalette(bytes: Uint8Array<ArrayBuffer>, pixelCount: number): Promise<string[]> {
  if (pixelCount > MAX_PIXEL_COUNT) {
    throw new RangeError(`The bitmap has ${pixelCount} pixels; the limit for a palette is ${MAX_PIXEL_COUNT}`);
  }
  if (!('createImageBitmap' in globalThis)) throw new Error('A bitmap palette can be decoded only in a browser');
  const options: ImageBitmapOptions = { colorSpaceConversion: 'none', premultiplyAlpha: 'none' };
  const bitmap = await createImageBitmap(new Blob([bytes]), options).catch((cause) => {
    throw new SyntaxError('The bitmap is corrupt or truncated', { cause });
  });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const { data } = context.getImageData(0, 0, width, height);
  if (data.some((value, offset) => offset % 4 === 3 && value < 255)) await restoreStraightAlpha(bytes, data);
  return getStripColors(data, width, height);
}
