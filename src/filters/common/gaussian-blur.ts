import { downsample, type Raster, type RasterProcessor } from '../../effects/common/raster.ts';

/** The least standard deviation, in texels, at which bilinear magnification of a blurred raster shows no grid. */
const MIN_SIGMA_TEXELS = 2;

/**
 * Separable Gaussian blur at a reduced resolution, so that the cost does not grow with the radius. `radius` is the
 * standard deviation as a fraction of the frame's shorter side. `brightPassThreshold` is as in `resample`.
 */
export function applyGaussianBlur<Storage>(
  processor: RasterProcessor<Storage>,
  input: Raster<Storage>,
  { width, height }: { readonly width: number; readonly height: number },
  radius: number,
  brightPassThreshold?: number,
): Raster<Storage> {
  const sigma = radius * Math.min(width, height);
  const inputTexelSize = 1 / input.transform[0];
  // The creases of bilinear magnification show between texels wider than 16 pixels, so those get a wider kernel.
  const maxTexelSize = Math.min(sigma / MIN_SIGMA_TEXELS, Math.max(sigma / (2 * MIN_SIGMA_TEXELS), 16));
  const texelSize = Math.max(2 ** Math.floor(Math.log2(maxTexelSize)), inputTexelSize);
  const reduced = downsample(processor, input, [width, height], texelSize, brightPassThreshold);
  // The box filter and the bilinear magnification contribute variances of 1/12 and 1/6 texel².
  const variance = (sigma / texelSize) ** 2 - (texelSize > 1 ? 1 / 4 : 0);
  if (variance < 0.01) return reduced;
  return processor.convolve(processor.convolve(reduced, Math.sqrt(variance), 0), Math.sqrt(variance), 1);
}
