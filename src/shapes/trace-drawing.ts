import { transformRings } from '../contours/ring.ts';
import { traceValues } from '../contours/trace.ts';
import { clamp } from '../util/scalar.ts';
import { extractFigure, type RgbaImage } from './color-key.ts';
import { fitOutline } from './fit.ts';
import type { Outline } from './schema.ts';

const DEFAULT_PIXEL_COUNT = 4_000_000;
const MAX_SIDE = 8192;

/** In raster pixels. It exceeds the ripple that anti-aliasing leaves along a straight edge. */
const TOLERANCE = 0.3;

/** Transparency within this fraction of each side does not count, since rounding an image's size can cause it. */
const BORDER_FRACTION = 0.01;

export type DrawingContext = OffscreenCanvasRenderingContext2D;

export interface TraceDrawingOptions {
  /** The size of the drawing, in the units that `draw` uses. */
  readonly width: number;
  readonly height: number;
  /** The subject of error messages, such as "The image". */
  readonly label: string;
  /** What defines the figure. Defaults to alpha, or to colour if the drawing is opaque. */
  readonly from?: 'alpha' | 'color';
  /** The approximate number of pixels to rasterize. */
  readonly pixelCount?: number;
  /** Whether the outline gets the whole drawing as its `viewBox`. */
  readonly keepsFrame?: boolean;
}

export function createDrawingContext(width: number, height: number): DrawingContext {
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }) as DrawingContext;
}

function readPixels(context: DrawingContext, label: string): RgbaImage {
  try {
    return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  } catch (cause) {
    if ((cause as Error).name !== 'SecurityError') throw cause;
    throw new Error(`${label} cannot be read: it is from another origin, and was loaded without CORS`, { cause });
  }
}

function isInteriorOpaque(alphas: Uint8Array, width: number, height: number): boolean {
  const [marginX, marginY] = [Math.floor(BORDER_FRACTION * width), Math.floor(BORDER_FRACTION * height)];
  for (let row = marginY; row < height - marginY; row++) {
    if (alphas.subarray(row * width + marginX, (row + 1) * width - marginX).some((alpha) => alpha < 128)) return false;
  }
  return true;
}

/** The coverage of the figure, from 0 to 255 for each pixel. */
function computeCoverage(image: RgbaImage, { from, label }: TraceDrawingOptions, scale: number): Uint8Array {
  const { width, height, data } = image;
  const alphas = new Uint8Array(width * height);
  for (let pixel = 0; pixel < alphas.length; pixel++) alphas[pixel] = data[4 * pixel + 3];
  const isOpaque = isInteriorOpaque(alphas, width, height);
  const edgeWidth = Math.round(clamp(scale, 2, Math.min(width, height) / 100 + 2));
  const figure = (from ? from === 'color' : isOpaque) && extractFigure(image, alphas, isOpaque, edgeWidth);
  if (figure) return figure;
  if (from === 'color') throw new RangeError(`${label} has no mark whose colour differs from its background`);
  if (alphas.some((alpha) => alpha < 128)) return alphas;
  throw new RangeError(`${label} has no transparent part${from ? '; use from: "color"' : ' and only one colour'}`);
}

/** Rasterizes what `draw` paints at a high resolution, and traces the figure. */
export function traceDrawing(options: TraceDrawingOptions, draw: (context: DrawingContext) => void): Outline {
  const { width, height, label, pixelCount = DEFAULT_PIXEL_COUNT, keepsFrame } = options;
  const scale = Math.min(Math.sqrt(pixelCount / (width * height)), MAX_SIDE / Math.max(width, height));
  const [columnCount, rowCount] = [Math.ceil(scale * width), Math.ceil(scale * height)];
  const axisScales = [columnCount / width, rowCount / height];
  const context = createDrawingContext(columnCount, rowCount);
  context.scale(axisScales[0], axisScales[1]);
  context.imageSmoothingQuality = 'high';
  draw(context);
  const rings = traceValues(computeCoverage(readPixels(context, label), options, scale), columnCount, rowCount, 127.5);
  return fitOutline(
    transformRings(rings, (value, axis) => (value + 0.5) / axisScales[axis]),
    { label, tolerance: TOLERANCE / scale, viewBox: keepsFrame ? [0, 0, width, height] : undefined },
  );
}
