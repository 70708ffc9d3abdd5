import { enumSchema, optional } from '../schema/primitives.ts';
import { type Inputs, isRecord, throwValidationError, validateObject } from '../schema/validation.ts';
import { decodeImage } from './image.ts';
import type { Outline } from './schema.ts';
import { createDrawingContext, traceDrawing } from './trace-drawing.ts';

/** Straight-alpha RGBA bytes, as in `ImageData`. */
interface PixelData {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number>;
}

type Drawable = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

const imageShapeOptions = {
  /** What defines the figure. Defaults to alpha, or to colour if the image is opaque. */
  from: optional(enumSchema(['alpha', 'color'])),
  /** What a shape's position and `size` refer to. Defaults to the whole image for pixel data, else to the figure. */
  bounds: optional(enumSchema(['image', 'figure'])),
};

export type ImageShapeOptions = Inputs<typeof imageShapeOptions>;

function isPixelData(source: unknown): source is PixelData {
  return isRecord(source) && 'data' in source;
}

function drawPixelData({ width, height, data }: PixelData): OffscreenCanvas {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throwValidationError('The width and height of image', 'positive integers', `${width}×${height}`);
  }
  if (data?.length !== 4 * width * height) {
    throwValidationError('image.data.length', `${4 * width * height}, for ${width}×${height} RGBA`, data?.length);
  }
  const context = createDrawingContext(width, height);
  context.putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  return context.canvas;
}

async function resolveDrawable(source: string | URL | Blob | Drawable | PixelData): Promise<Drawable> {
  if (isPixelData(source)) return drawPixelData(source);
  if (source instanceof Promise) throw new TypeError('image is a promise; await it first');
  if (isRecord(source) && 'width' in source && !('decode' in source)) return source as Drawable;
  if (typeof source !== 'string' && ![URL, Blob, Image].some((type) => source instanceof type)) {
    throwValidationError('image', 'a URL, a Blob, an image, a canvas or { width, height, data }', source);
  }
  return decodeImage(source as string | URL | Blob | HTMLImageElement);
}

/** Converts the figure of an image, such as a logo, to an outline. */
export async function imageShape(
  source: string | URL | Blob | Drawable | PixelData,
  options: ImageShapeOptions = {},
): Promise<Outline> {
  const { from, bounds } = validateObject(imageShapeOptions, options, 'options');
  const image = await resolveDrawable(source);
  const [width, height] =
    'naturalWidth' in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
  if (!(width * height))
    throw new RangeError(`The image has a size of ${width}×${height}; an SVG needs a width and a height`);
  const keepsFrame = bounds ? bounds === 'image' : isPixelData(source);
  return traceDrawing({ width, height, label: 'The image', from, keepsFrame }, (context) => {
    context.drawImage(image, 0, 0, width, height);
  });
}
