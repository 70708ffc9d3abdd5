/** An image that is positioned in a frame. `Storage` is a texture on the GPU and an array on the CPU. */
export interface Raster<Storage> {
  readonly storage: Storage;
  readonly width: number;
  readonly height: number;
  /** Maps frame pixels, with the origin at the top left, to texels: `texel = pixel × scale + offset`. */
  readonly transform: readonly [scaleX: number, scaleY: number, offsetX: number, offsetY: number];
}

/** The texels of a resampled raster. */
export interface SamplingGrid {
  readonly width: number;
  readonly height: number;
  readonly transform: Raster<unknown>['transform'];
  /** Each texel is the mean of `tapCount`² bilinear samples, spread evenly over its area. */
  readonly tapCount: number;
}

/** The passes that filters are composed of. Each returns a new raster that is valid until the next `beginFrame`. */
export interface RasterProcessor<Storage> {
  beginFrame(): void;
  /** Box filter. With `brightPassThreshold`, each sample is replaced by its linear light above that threshold. */
  resample(input: Raster<Storage>, grid: SamplingGrid, brightPassThreshold?: number): Raster<Storage>;
  /** One-dimensional Gaussian blur. `sigma` is in texels, and `axis` is 0 for x and 1 for y. */
  convolve(input: Raster<Storage>, sigma: number, axis: 0 | 1): Raster<Storage>;
  /** `mix(base, other, weight)` on the grid of `base`. */
  mix(base: Raster<Storage>, other: Raster<Storage>, weight: number): Raster<Storage>;
}

/** Bounds the loop in `shaders/filters/resample.frag`. */
const MAX_TAP_COUNT = 8;

/** The largest reduction for which one pass reads every input texel. */
const MAX_REDUCTION = 2 * MAX_TAP_COUNT;

/**
 * A grid of `cellWidth` × `cellHeight` pixel cells that covers a frame, plus `padding` cells on each side. Samples
 * outside the input are clamped, so padding preserves the input's edge pixels for later passes.
 */
export function createSamplingGrid(
  input: Raster<unknown>,
  [frameWidth, frameHeight]: readonly [number, number],
  [cellWidth, cellHeight]: readonly [number, number],
  padding = 0,
): SamplingGrid {
  const reduction = Math.max(cellWidth * input.transform[0], cellHeight * Math.abs(input.transform[1]));
  // A bilinear tap between two texels averages both, which halves the tap count for an even reduction.
  const tapCount = reduction % 2 === 0 ? reduction / 2 : Math.ceil(reduction - 0.05);
  return {
    width: Math.ceil(frameWidth / cellWidth - 1e-6) + 2 * padding,
    height: Math.ceil(frameHeight / cellHeight - 1e-6) + 2 * padding,
    transform: [1 / cellWidth, 1 / cellHeight, padding, padding],
    tapCount: Math.min(Math.max(tapCount, 1), MAX_TAP_COUNT),
  };
}

/** Box-filters `input` until its texels are `texelSize` frame pixels wide. Both sizes are powers of two. */
export function downsample<Storage>(
  processor: RasterProcessor<Storage>,
  input: Raster<Storage>,
  frameSize: readonly [number, number],
  texelSize: number,
  brightPassThreshold?: number,
): Raster<Storage> {
  const nextSize = Math.min(texelSize, MAX_REDUCTION / input.transform[0]);
  const grid = createSamplingGrid(input, frameSize, [nextSize, nextSize], 1);
  const output = processor.resample(input, grid, brightPassThreshold);
  return nextSize < texelSize ? downsample(processor, output, frameSize, texelSize) : output;
}

/** The number of texels on each side of the centre that a Gaussian kernel of `sigma` texels reads; always even. */
export function getKernelRadius(sigma: number): number {
  return 2 * Math.ceil(1.6 * sigma);
}
