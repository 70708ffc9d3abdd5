import { constantIntegerSchema } from './primitives.ts';
import { isRecord, type ParamSchema, throwValidationError } from './validation.ts';

export const MAX_IMAGE_SIZE = 8192;

/** Pixels in the layout of `ImageData`: RGBA bytes with straight alpha, top row first. */
export interface ImageSource {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

export interface ImageInput {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number>;
}

export const imageSizeSchema = constantIntegerSchema(1, MAX_IMAGE_SIZE);

/** By `data`, both the caller's and the copy's, so that an array is read once however often it is validated. */
const imagesByData = new WeakMap<object, ImageSource>();

/** Takes ownership of `data`, which then passes validation without being copied. */
export function createImageSource(width: number, height: number, data: Uint8ClampedArray): ImageSource {
  const image = Object.freeze({ width, height, data });
  imagesByData.set(data, image);
  return image;
}

function isByteArray(data: unknown): data is ArrayLike<number> {
  if (data instanceof Uint8ClampedArray || data instanceof Uint8Array) return true;
  return Array.isArray(data) && data.every((value) => Number.isInteger(value) && value >= 0 && value <= 255);
}

export const imageSchema: ParamSchema<ImageSource, ImageInput> = {
  expected: '{ width, height, data } as in ImageData, or the result of await loadImage()',
  validate(input, path) {
    if (input instanceof Promise) throw new TypeError(`${path} is a promise; await it first`);
    if (!isRecord(input) || !('data' in input)) throwValidationError(path, imageSchema.expected, input);
    const width = imageSizeSchema.validate(input.width, `${path}.width`);
    const height = imageSizeSchema.validate(input.height, `${path}.height`);
    const { data } = input;
    const cached = imagesByData.get(data as object);
    if (cached?.width === width && cached.height === height) return cached;
    if (!isByteArray(data)) throwValidationError(`${path}.data`, 'an array of bytes', data);
    if (data.length !== 4 * width * height) {
      throwValidationError(`${path}.data.length`, `4 × width × height = ${4 * width * height}`, data.length);
    }
    const image = createImageSource(width, height, new Uint8ClampedArray(data));
    imagesByData.set(data, image);
    return image;
  },
};
