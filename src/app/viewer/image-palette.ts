import { getRelativeLuminance } from '../../color/contrast.ts';
import { formatHex } from '../../color/hex.ts';
import { readPalette } from '../../files.ts';
import { loadImage } from '../../index.ts';

const EXTRACTED_COLOR_COUNT = 6;
const MAX_SAMPLE_COUNT = 10_000;

/** An image at least this elongated is read as a palette bitmap. */
const MIN_STRIP_ASPECT_RATIO = 4;

type Rgb = [number, number, number];

function getMeanColor(colors: readonly Rgb[]): Rgb {
  return [0, 1, 2].map((channel) => colors.reduce((sum, color) => sum + color[channel], 0) / colors.length) as Rgb;
}

/** Splits `colors` at the mean of the channel that has the largest sum of squared deviations, which is `error`. */
function planSplit(colors: readonly Rgb[]): { error: number; halves: Rgb[][] } {
  const mean = getMeanColor(colors);
  const errors = mean.map((value, channel) => colors.reduce((sum, color) => sum + (color[channel] - value) ** 2, 0));
  const channel = errors.indexOf(Math.max(...errors));
  const isBelowMean = (color: Rgb): boolean => color[channel] < mean[channel];
  return {
    error: errors[channel],
    halves: [colors.filter(isBelowMean), colors.filter((color) => !isBelowMean(color))],
  };
}

/** Variance-based colour quantization of the opaque pixels in RGBA `data`. The result runs from dark to light. */
function quantizeColors(data: ArrayLike<number>): string[] {
  const samples: Rgb[] = [];
  const stride = 4 * Math.ceil(data.length / 4 / MAX_SAMPLE_COUNT);
  for (let offset = 0; offset < data.length; offset += stride) {
    if (data[offset + 3] >= 128) samples.push([data[offset], data[offset + 1], data[offset + 2]]);
  }
  if (samples.length === 0) throw new RangeError('The image has no opaque pixels');
  const clusters = [samples];
  while (clusters.length < EXTRACTED_COLOR_COUNT) {
    const splits = clusters.map(planSplit);
    const maxError = Math.max(...splits.map(({ error }) => error));
    if (maxError === 0) break;
    const index = splits.findIndex(({ error }) => error === maxError);
    clusters.splice(index, 1, ...splits[index].halves);
  }
  return clusters
    .map((cluster) => getMeanColor(cluster).map(Math.round) as Rgb)
    .sort((first, second) => getRelativeLuminance(...first) - getRelativeLuminance(...second))
    .map((color) => `#${formatHex(color.map((channel) => channel / 255))}`);
}

/** The exact colours of a palette bitmap, or the dominant colours of any other image. */
export async function readImagePalette(file: File): Promise<string[]> {
  const { width, height, data } = await loadImage(file);
  const isStrip = Math.max(width / height, height / width) >= MIN_STRIP_ASPECT_RATIO;
  const swatches = await readPalette(file).catch(() => undefined);
  return swatches && (isStrip || swatches.length < MIN_STRIP_ASPECT_RATIO) ? swatches : quantizeColors(data);
}
