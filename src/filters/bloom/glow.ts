import type { Raster, RasterProcessor } from '../../effects/common/raster.ts';
import type { Frame } from '../../scene/frame.ts';
import { applyGaussianBlur } from '../common/gaussian-blur.ts';
import type { BloomParams } from './schema.ts';

/** The ratio between the standard deviations of consecutive Gaussians. */
const OCTAVE_RATIO = 3;

/**
 * The bright parts of `input` in linear light, convolved with a sum of three Gaussians, which approximates the long tail
 * of a lens's point spread function. Every input pixel is read with equal weight, so moving highlights do not shimmer.
 */
export function computeGlow<Storage>(
  processor: RasterProcessor<Storage>,
  input: Raster<Storage>,
  frame: Frame<BloomParams>,
): Raster<Storage> {
  const { radius, threshold } = frame.params;
  processor.beginFrame();
  const narrow = applyGaussianBlur(processor, input, frame, radius / OCTAVE_RATIO, threshold);
  const medium = applyGaussianBlur(processor, narrow, frame, radius);
  const wide = applyGaussianBlur(processor, medium, frame, radius * OCTAVE_RATIO);
  return processor.mix(narrow, processor.mix(medium, wide, 0.4), 0.6);
}
