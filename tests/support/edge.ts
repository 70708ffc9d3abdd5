import { buildSources } from './metaballs.ts';

/** Options that encode coverage in the image: red for the positive regions and blue for the negative. */
export const COVERAGE = { look: 'flat', color: '#f00', negativeColor: '#00f', background: '#000' };

/** The field of a layer's circles by direct summation, sharing no arithmetic with either renderer. */
export function createExactField(layer, time, width, height) {
  const { geometry, count } = buildSources(layer, { time, width, height }).sources;
  const halfPower = layer.power / 2;
  return (x, y) => {
    let sum = 0;
    for (let offset = 0; offset < 4 * count; offset += 4) {
      const term = geometry[offset + 2] / ((x - geometry[offset]) ** 2 + (y - geometry[offset + 1]) ** 2 + 1e-9);
      sum += halfPower === 1 ? term : Math.sign(term) * Math.abs(term) ** halfPower;
    }
    return sum;
  };
}

const DIRECTIONS = Array.from({ length: 16 }, (_, i) => [Math.cos((i * Math.PI) / 8), Math.sin((i * Math.PI) / 8)]);

/** Whether the contour at 1 passes within `distance` of a point. */
function isNearEdge(getMagnitude, x, y, distance) {
  const isInside = getMagnitude(x, y) >= 1;
  return DIRECTIONS.some(([dx, dy]) =>
    [distance, distance / 2].some((step) => getMagnitude(x + step * dx, y + step * dy) >= 1 !== isInside),
  );
}

/**
 * Compares an image drawn with `COVERAGE` with the exact field, at about `sampleCount` pixels of each kind.
 *
 * - `accurateFraction`: the fraction of partly covered pixels whose coverage puts the edge within 0.25 px of the exact one.
 * - `misclassifiedPixels`: those over 0.75 px on the wrong side, where the field is not within 0.5% of the threshold.
 */
export function measureEdgeErrors(pixels, width, getField, sampleCount = 3000) {
  const partialPixels = [];
  const solidPixels = [];
  for (let pixel = 0; pixel < pixels.length / 4; pixel++) {
    const coverage = pixels[4 * pixel] + pixels[4 * pixel + 2];
    (coverage > 2 && coverage < 253 ? partialPixels : solidPixels).push(pixel);
  }
  const takeSample = (list) => list.filter((_, index) => (index * 0.618034) % 1 < sampleCount / list.length);
  const edgePixels = takeSample(partialPixels);
  const neighborPixels = edgePixels
    .map((pixel, index) => pixel + [1, -1, width, -width][index % 4])
    .filter((pixel) => pixels[4 * pixel] >= 0);

  const describePixel = (pixel) => {
    const [x, y] = [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5];
    const sign = getField(x, y) < 0 ? -1 : 1;
    const getMagnitude = (sampleX, sampleY) => sign * getField(sampleX, sampleY);
    return { x, y, getMagnitude, coverage: pixels[4 * pixel + (sign < 0 ? 2 : 0)] / 255 };
  };
  const errors = edgePixels.map(describePixel).flatMap(({ x, y, getMagnitude, coverage }) => {
    if (Math.abs(getMagnitude(x, y) - 1) < 0.005 && !isNearEdge(getMagnitude, x, y, 0.75)) return [];
    // 1/√field is linear in the distance from a lone circle's centre, so this is accurate even for a subpixel circle.
    const getDistance = (sampleX, sampleY) => Math.abs(getMagnitude(sampleX, sampleY)) ** -0.5;
    const distance = getDistance(x, y);
    const gradient = Math.hypot(getDistance(x + 0.01, y) - distance, getDistance(x, y + 0.01) - distance) / 0.01;
    return [Math.abs((1 - distance) / gradient - (coverage - 0.5))];
  });
  const misclassifiedPixels = [...edgePixels, ...neighborPixels, ...takeSample(solidPixels)]
    .map(describePixel)
    .filter(({ x, y, getMagnitude, coverage }) => {
      const magnitude = getMagnitude(x, y);
      const isMisclassified = magnitude >= 1 !== coverage >= 0.5;
      return isMisclassified && Math.abs(magnitude - 1) > 0.005 && !isNearEdge(getMagnitude, x, y, 0.75);
    });
  errors.sort((a, b) => a - b);
  return {
    edgePixelCount: errors.length,
    accurateFraction: errors.filter((error) => error <= 0.25).length / errors.length,
    percentile99: errors[Math.floor(0.99 * errors.length)],
    misclassifiedPixels: misclassifiedPixels.map(({ x, y }) => [x, y]),
  };
}
