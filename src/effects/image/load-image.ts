import { createImageSource, type ImageSource, MAX_IMAGE_SIZE } from '../../schema/image.ts';
import { throwValidationError } from '../../schema/validation.ts';
import { decodeImage } from '../../shapes/image.ts';

/** The longer side, in pixels, at which an SVG is rasterized unless it declares a larger size. */
const SVG_RASTER_SIZE = 2048;

type DrawableElement = HTMLImageElement | HTMLCanvasElement | HTMLVideoElement | OffscreenCanvas | ImageBitmap;

function isSvg(source: unknown, { currentSrc }: HTMLImageElement): boolean {
  return source instanceof Blob
    ? source.type.startsWith('image/svg')
    : /^data:image\/svg|^[^?#]*\.svgz?($|[?#])/i.test(currentSrc);
}

async function getDrawable(source: unknown): Promise<[drawable: CanvasImageSource, width: number, height: number]> {
  if (source instanceof HTMLVideoElement) return [source, source.videoWidth, source.videoHeight];
  if (source instanceof HTMLCanvasElement || source instanceof OffscreenCanvas || source instanceof ImageBitmap) {
    return [source, source.width, source.height];
  }
  if (!(typeof source === 'string' || source instanceof URL || source instanceof Blob || source instanceof Image)) {
    throwValidationError('source', 'a URL, a Blob, an ImageBitmap, or an image, canvas or video element', source);
  }
  const element = await decodeImage(source);
  // An SVG without dimensions has a natural size of zero in some browsers; CSS's default object size is 300×150.
  const [width, height] = [element.naturalWidth || 300, element.naturalHeight || 150];
  const scale = isSvg(source, element) ? Math.max(1, SVG_RASTER_SIZE / Math.max(width, height)) : 1;
  return [element, Math.round(scale * width), Math.round(scale * height)];
}

/** Decodes a PNG, JPEG, WebP or SVG to sRGB pixels for `image({ source })`, with its EXIF orientation applied. */
export async function loadImage(source: string | URL | Blob | DrawableElement): Promise<ImageSource> {
  const [drawable, width, height] = await getDrawable(source);
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_IMAGE_SIZE) {
    throw new RangeError(`The image is ${width}×${height}; each side must be from 1 to ${MAX_IMAGE_SIZE} pixels`);
  }
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(drawable, 0, 0, width, height);
  try {
    return createImageSource(width, height, context.getImageData(0, 0, width, height).data);
  } catch (cause) {
    if ((cause as Error).name !== 'SecurityError') throw cause;
    throw new Error(
      'The image is cross-origin, so it taints the canvas. Serve it with CORS headers and set crossorigin="anonymous".',
      { cause },
    );
  }
}
