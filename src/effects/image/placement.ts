import type { Frame } from '../../scene/frame.ts';
import type { ImageSource } from '../../schema/image.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { clamp, TAU } from '../../util/scalar.ts';
import { createSamplingGrid, downsample, type Raster, type RasterProcessor } from '../common/raster.ts';
import type { ImageParams } from './schema.ts';

/** An image's rectangle in frame pixels. */
export interface ImagePlacement {
  readonly center: readonly [x: number, y: number];
  readonly size: readonly [width: number, height: number];
  /** The cosine and sine of its clockwise rotation. */
  readonly rotation: readonly [cosine: number, sine: number];
  /** The size in source texels of one texel of the minified image. */
  readonly reduction: readonly [x: number, y: number];
}

function getScale({ params: { source, size, fit }, width, height }: Frame<ImageParams>): number {
  if (size !== undefined) return (size * Math.min(width, height)) / Math.max(source.width, source.height);
  return Math[fit === 'cover' ? 'max' : 'min'](width / source.width, height / source.height);
}

export function getImagePlacement(frame: Frame<ImageParams>): ImagePlacement {
  const { source, x, y, rotation, size: explicitSize } = frame.params;
  const scale = getScale(frame);
  const angle = (TAU * rotation) / 360;
  const sourceSize = [source.width, source.height];
  let size = sourceSize.map((side) => side * scale);
  let center = [x * frame.width, y * frame.height];
  // A fitted, static image is snapped to the pixel grid, so that it is filtered once rather than twice.
  if (explicitSize === undefined && rotation === 0 && !frame.timeline) {
    size = size.map((side) => Math.max(Math.round(side), 1));
    center = center.map((value, axis) => Math.round(value - size[axis] / 2) + size[axis] / 2);
  }
  // With tracks, power-of-two steps keep a changing size from reallocating the minified image on every frame.
  const reduction = sourceSize.map((side, axis) => {
    const exact = Math.max(side / Math.max(size[axis], 1), 1);
    return frame.timeline ? 2 ** Math.round(Math.log2(exact)) : exact;
  });
  return { center, size, rotation: [Math.cos(angle), Math.sin(angle)], reduction } as unknown as ImagePlacement;
}

/** Area-averages `source`, whose "frame" is its own texel grid, by the factors in `reduction`. */
function minifyImage<Storage>(
  processor: RasterProcessor<Storage>,
  source: Raster<Storage>,
  reduction: readonly [number, number],
): Raster<Storage> {
  const maxReduction = Math.max(...reduction);
  if (maxReduction === 1) return source;
  const size = [source.width, source.height] as const;
  processor.beginFrame();
  // Exact power-of-two passes leave a factor of 2 to 4 for the last pass.
  const prefilterSize = 2 ** Math.floor(Math.log2(Math.min(...reduction) / 2));
  const input = prefilterSize > 1 ? downsample(processor, source, size, prefilterSize) : source;
  return processor.resample(input, createSamplingGrid(input, size, reduction));
}

/**
 * Returns a function that gives the minified image. It calls `load` once for each source, which it compares by
 * identity, and minifies again only when `reduction` changes.
 */
export function createImageMinifier<Storage>(
  processor: RasterProcessor<Storage>,
  load: (source: ImageSource) => Storage,
): (source: ImageSource, reduction: readonly [number, number]) => Raster<Storage> {
  let loadedSource: ImageSource | undefined;
  let minify: (reduction: readonly [number, number]) => Raster<Storage>;
  return (source, reduction) => {
    if (source !== loadedSource) {
      const { width, height } = source;
      const raster: Raster<Storage> = { storage: load(source), width, height, transform: [1, 1, 0, 0] };
      minify = memoizeLast((factors) => minifyImage(processor, raster, factors));
      loadedSource = source;
    }
    return minify(reduction);
  };
}

/** The pixels that the image may cover, with the origin at the bottom left. */
export function getImageBounds(
  { center, size, rotation }: ImagePlacement,
  { width, height }: Frame<unknown>,
): [left: number, bottom: number, right: number, top: number] {
  const [cosine, sine] = rotation.map(Math.abs);
  const extentX = (size[0] * cosine + size[1] * sine) / 2 + 1;
  const extentY = (size[0] * sine + size[1] * cosine) / 2 + 1;
  return [
    clamp(Math.floor(center[0] - extentX), 0, width),
    clamp(Math.floor(height - center[1] - extentY), 0, height),
    clamp(Math.ceil(center[0] + extentX), 0, width),
    clamp(Math.ceil(height - center[1] + extentY), 0, height),
  ];
}
