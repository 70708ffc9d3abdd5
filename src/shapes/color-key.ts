// Colour keying: separates a figure from its background by each pixel's RGB distance from the background colour.
// The background is the median colour of the outer band of the opaque area. The threshold lies in the first gap of
// the histogram of distances, so it is above a gradient's or a JPEG's variation, and below the figure's palest colour.

/** Straight-alpha RGBA bytes. */
export type RgbaImage = Pick<ImageData, 'width' | 'height' | 'data'>;

/** The statistics use every nth pixel of every nth row. */
const SAMPLE_STEP = 4;

/** The width of the outer band, as a fraction of each row's or column's extent. A plate's band reaches past its rim. */
const IMAGE_BAND_FRACTION = 0.01;
const PLATE_BAND_FRACTION = 0.15;

/** At least this fraction of a plate's outer band is background; a mark may cover the rest. */
const PLATE_TONE_QUANTILE = 0.85;

/** A histogram bin with a smaller fraction of the samples counts as empty. */
const MIN_BIN_FRACTION = 0.0005;
const BIN_WIDTH = 6;
const BIN_COUNT = Math.ceil((255 * Math.sqrt(3)) / BIN_WIDTH);

/** A figure differs from the background by at least this distance, and by this fraction of the maximum distance. */
const MIN_FIGURE_DISTANCE = 24;
const MIN_RELATIVE_FIGURE_DISTANCE = 0.25;

/** The solidity of a bare disc or tile, and the solidity below which a silhouette is a figure and not a plate. */
const MIN_PLATE_SOLIDITY = 0.99;
const MAX_SILHOUETTE_SOLIDITY = 0.8;

interface ColorKey {
  readonly background: readonly number[];
  readonly threshold: number;
  /** Whether the histogram has a gap at `threshold`. */
  readonly isDistinct: boolean;
}

/** The pixel indices along one row or column, from its first covered pixel to its last. */
interface Span {
  readonly start: number;
  readonly stride: number;
  readonly length: number;
}

/** The spans of every `step`th row and column of `mask`. */
function findSpans({ width, height }: RgbaImage, mask: Uint8Array, step: number): Span[] {
  const spans: Span[] = [];
  const addSpan = (origin: number, stride: number, count: number): void => {
    let [first, end] = [0, count];
    while (first < end && mask[origin + first * stride] < 128) first++;
    while (first < end && mask[origin + (end - 1) * stride] < 128) end--;
    spans.push({ start: origin + first * stride, stride, length: end - first });
  };
  for (let row = 0; row < height; row += step) addSpan(row * width, 1, width);
  for (let column = 0; column < width; column += step) addSpan(column, width, height);
  return spans;
}

/** A sample of the covered pixels in the outer band of `mask`. */
function sampleOuterBand(image: RgbaImage, mask: Uint8Array, bandFraction: number): number[] {
  const pixels: number[] = [];
  for (const { start, stride, length } of findSpans(image, mask, 2 * SAMPLE_STEP)) {
    for (let depth = 0; depth < bandFraction * length; depth += SAMPLE_STEP) {
      pixels.push(start + depth * stride, start + (length - 1 - depth) * stride);
    }
  }
  return pixels.filter((pixel) => mask[pixel] >= 128);
}

/** The quantile of `getByte` over `pixels`, with `fraction` from 0 to 1. */
function findByteQuantile(pixels: readonly number[], getByte: (pixel: number) => number, fraction: number): number {
  const histogram = new Int32Array(256);
  for (const pixel of pixels) histogram[getByte(pixel)]++;
  return findQuantile(histogram, fraction * pixels.length);
}

/** The first bin at which the cumulative count reaches `rank`. */
function findQuantile(histogram: Int32Array, rank: number): number {
  let bin = 0;
  for (let count = histogram[0]; count < rank;) count += histogram[++bin];
  return bin;
}

function getColorDistance(data: Uint8ClampedArray, pixel: number, color: readonly number[]): number {
  const red = data[4 * pixel] - color[0];
  const green = data[4 * pixel + 1] - color[1];
  const blue = data[4 * pixel + 2] - color[2];
  return Math.sqrt(red * red + green * green + blue * blue);
}

/** Returns `undefined` if all that `mask` covers is background. `isPlateMask` is false for a whole opaque image. */
function findColorKey(
  image: RgbaImage,
  mask: Uint8Array,
  isPlateMask: boolean,
  edgeWidth: number,
): ColorKey | undefined {
  const { width, height, data } = image;
  const band = sampleOuterBand(image, mask, isPlateMask ? PLATE_BAND_FRACTION : IMAGE_BAND_FRACTION);
  const background = [0, 1, 2].map((channel) => findByteQuantile(band, (pixel) => data[4 * pixel + channel], 0.5));
  const getBin = (pixel: number): number => Math.floor(getColorDistance(data, pixel, background) / BIN_WIDTH);
  const histogram = new Int32Array(BIN_COUNT);
  // Anti-aliased edges have every intermediate distance, so only pixels like their neighbours can show a gap.
  const flatHistogram = new Int32Array(BIN_COUNT);
  const neighborOffsets = [-edgeWidth, edgeWidth, -edgeWidth * width, edgeWidth * width];
  let sampleCount = 0;
  for (let row = edgeWidth; row < height - edgeWidth; row += SAMPLE_STEP) {
    for (let pixel = row * width + edgeWidth; pixel < (row + 1) * width - edgeWidth; pixel += SAMPLE_STEP) {
      if (neighborOffsets.some((offset) => mask[pixel + offset] < 128)) continue;
      const bin = getBin(pixel);
      sampleCount++;
      histogram[bin]++;
      if (neighborOffsets.every((offset) => Math.abs(getBin(pixel + offset) - bin) <= 1)) flatHistogram[bin]++;
    }
  }

  const maxBin = findQuantile(histogram, (1 - MIN_BIN_FRACTION) * sampleCount);
  // A plate may have several tones, all of which reach its outer band.
  const maxBackgroundBin = isPlateMask ? findByteQuantile(band, getBin, PLATE_TONE_QUANTILE) : 0;
  const minDistinctBin = maxBackgroundBin + MIN_FIGURE_DISTANCE / BIN_WIDTH;
  if (maxBin < minDistinctBin) return undefined;
  const minFigureBin = Math.max(MIN_RELATIVE_FIGURE_DISTANCE * maxBin, minDistinctBin);
  const occupiedBins = [...flatHistogram.keys()].filter((bin) => flatHistogram[bin] > MIN_BIN_FRACTION * sampleCount);
  let [previousBin, gapCenter] = [0, 0];
  for (const bin of occupiedBins) {
    if (bin - previousBin > 2 && bin > maxBackgroundBin) gapCenter = (previousBin + bin + 1) / 2;
    if (gapCenter > 0 && bin >= minFigureBin) return { background, threshold: gapCenter * BIN_WIDTH, isDistinct: true };
    previousBin = bin;
  }
  // Thin strokes have no flat pixels. On a background of several tones, they cannot be told from another tone.
  if (maxBackgroundBin * BIN_WIDTH >= MIN_FIGURE_DISTANCE) return undefined;
  return { background, threshold: ((maxBackgroundBin + maxBin + 1) / 2) * BIN_WIDTH, isDistinct: false };
}

/** Coverage from 0 to 255, which crosses 127.5 where the distance crosses the threshold. */
function applyColorKey({ data }: RgbaImage, mask: Uint8Array, { background, threshold }: ColorKey): Uint8Array {
  const coverage = new Uint8Array(mask.length);
  for (let pixel = 0; pixel < mask.length; pixel++) {
    coverage[pixel] = Math.min(mask[pixel], 0.5 + (127.5 / threshold) * getColorDistance(data, pixel, background));
  }
  return coverage;
}

/** The covered fraction of the row and column spans of `coverage`: 1 for an area with no holes or concavities. */
function getSolidity(image: RgbaImage, coverage: Uint8Array): number {
  let [coveredCount, totalCount] = [0, 0];
  for (const { start, stride, length } of findSpans(image, coverage, SAMPLE_STEP)) {
    for (let i = 0; i < length; i++) coveredCount += coverage[start + i * stride] >> 7;
    totalCount += length;
  }
  return coveredCount / (totalCount || 1);
}

/** Removes `margin` pixels at both ends of every row and column of a convex `mask`. */
function erodeConvexMask(image: RgbaImage, mask: Uint8Array, margin: number): Uint8Array {
  const eroded = mask.map((value) => (value < 128 ? 0 : 255));
  for (const { start, stride, length } of findSpans(image, mask, 1)) {
    for (let i = 0; i < Math.min(margin, length); i++)
      eroded[start + i * stride] = eroded[start + (length - 1 - i) * stride] = 0;
  }
  return eroded;
}

/**
 * The coverage of the figure of `image`, or `undefined` if it is a plate with no mark. `edgeWidth` is the width
 * in pixels of an anti-aliased edge. If the figure of an opaque image is a bare plate, the mark on that plate is taken.
 */
export function extractFigure(
  image: RgbaImage,
  alphas: Uint8Array,
  isOpaque: boolean,
  edgeWidth: number,
): Uint8Array | undefined {
  const solidity = getSolidity(image, alphas);
  if (solidity < MAX_SILHOUETTE_SOLIDITY) return alphas;
  const key = findColorKey(image, alphas, !isOpaque, edgeWidth);
  if (!key) return solidity < MIN_PLATE_SOLIDITY ? alphas : undefined;
  const figure = applyColorKey(image, alphas, key);
  if (getSolidity(image, figure) < MIN_PLATE_SOLIDITY) return figure;
  // The plate's edge is a blend with the outer background, which may be the colour of the mark.
  const plate = erodeConvexMask(image, figure, 3 * edgeWidth);
  const markKey = findColorKey(image, plate, true, edgeWidth);
  return markKey?.isDistinct ? applyColorKey(image, plate, markKey) : figure;
}
