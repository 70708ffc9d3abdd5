import type { Outline } from '../../shapes/schema.ts';
import { type DrawingContext, type TraceDrawingOptions, traceDrawing } from '../../shapes/trace-drawing.ts';
import type { TracerContext } from './element-figure.ts';

/** Raster pixels per CSS pixel, along each axis. */
const SUPERSAMPLING = 4;
const MAX_PIXEL_COUNT = 1_500_000;

/** Traces a drawing whose units are CSS pixels, and keeps its frame as the view box. Returns `undefined` on error. */
export function traceElementDrawing(
  { label, onError }: TracerContext,
  options: Pick<TraceDrawingOptions, 'width' | 'height' | 'from'>,
  draw: (context: DrawingContext) => void,
): Outline | undefined {
  const pixelCount = Math.min(MAX_PIXEL_COUNT, options.width * options.height * SUPERSAMPLING ** 2);
  try {
    return traceDrawing({ ...options, label, pixelCount, keepsFrame: true }, draw);
  } catch (error) {
    onError(error as Error);
    return undefined;
  }
}
