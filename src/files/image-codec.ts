// The lossless image encoding of scene files: gradient-predicted channel planes, compressed with zlib, in base64.
import { strFromU8, strToU8, unzlibSync, zlibSync } from 'fflate';
import { createImageSource, type ImageSource, imageSizeSchema } from '../schema/image.ts';
import { objectSchema, predicateSchema } from '../schema/primitives.ts';

export interface EncodedImage {
  readonly width: number;
  readonly height: number;
  readonly planes: string;
}

export const encodedImageSchema = objectSchema({
  width: imageSizeSchema,
  height: imageSizeSchema,
  planes: predicateSchema<string>('base64 text', (input) => typeof input === 'string'),
});

const GREEN = 1;

/** Planes are stored in this order, since red and blue are predicted from green's residual. */
const CHANNEL_ORDER = [GREEN, 0, 2, 3];

/**
 * Calls `visit` for each byte in storage order with its prediction, left + above − above left, where neighbours outside
 * the image are 0. For red and blue, green's residual is added. `visit` may write `data[offset]` or `residuals[index]`.
 */
function forEachPrediction(
  { width, height, data }: ImageSource,
  residuals: Uint8Array,
  visit: (offset: number, index: number, prediction: number) => void,
): void {
  const stride = 4 * width;
  let index = 0;
  for (const channel of CHANNEL_ORDER) {
    const usesGreen = channel === 0 || channel === 2;
    for (let row = 0, offset = channel; row < height; row++) {
      for (let column = 0; column < width; column++, offset += 4) {
        const left = column > 0 ? data[offset - 4] : 0;
        const aboveStep = row > 0 ? data[offset - stride] - (column > 0 ? data[offset - stride - 4] : 0) : 0;
        visit(offset, index++, left + aboveStep + (usesGreen ? residuals[offset >> 2] : 0));
      }
    }
  }
}

const encodedImages = new WeakMap<ImageSource, EncodedImage>();

export function encodeImage(image: ImageSource): EncodedImage {
  let encoded = encodedImages.get(image);
  if (!encoded) {
    const { width, height, data } = image;
    const residuals = new Uint8Array(data.length);
    forEachPrediction(image, residuals, (offset, index, prediction) => {
      residuals[index] = data[offset] - prediction;
    });
    encoded = { width, height, planes: btoa(strFromU8(zlibSync(residuals, { level: 3 }), true)) };
    encodedImages.set(image, encoded);
  }
  return encoded;
}

/** `path` names the image in an error. */
export function decodeImage(encoded: EncodedImage, path: string): ImageSource {
  const { width, height, planes } = encoded;
  const byteCount = 4 * width * height;
  let residuals: Uint8Array;
  try {
    // A fixed buffer bounds the memory; its one extra byte reveals a stream that is too long.
    residuals = unzlibSync(strToU8(atob(planes), true), { out: new Uint8Array(byteCount + 1) });
  } catch (cause) {
    throw new TypeError(`${path}.planes is damaged or truncated: it is not zlib data in base64`, { cause });
  }
  if (residuals.length !== byteCount) {
    throw new TypeError(`${path}.planes does not hold the ${byteCount} bytes of a ${width}×${height} image`);
  }
  const image = createImageSource(width, height, new Uint8ClampedArray(byteCount));
  forEachPrediction(image, residuals, (offset, index, prediction) => {
    image.data[offset] = (residuals[index] + prediction) & 255;
  });
  encodedImages.set(image, encoded);
  return image;
}
