import { getRelativeLuminance, SRGB_BYTE_TO_LINEAR } from '../../src/color/contrast.ts';

/** The CIE 1976 u′v′ chromaticity; black maps to the white point. */
function toChromaticity(red, green, blue) {
  const [r, g, b] = [
    SRGB_BYTE_TO_LINEAR[red] + 1e-6,
    SRGB_BYTE_TO_LINEAR[green] + 1e-6,
    SRGB_BYTE_TO_LINEAR[blue] + 1e-6,
  ];
  const [x, y, z] = [
    0.4124 * r + 0.3576 * g + 0.1805 * b,
    0.2126 * r + 0.7152 * g + 0.0722 * b,
    0.0193 * r + 0.1192 * g + 0.9505 * b,
  ];
  return [(4 * x) / (x + 15 * y + 3 * z), (9 * y) / (x + 15 * y + 3 * z)];
}

/** Counts the opposing changes of 0.1 or more in a pixel's luminance. Two are one flash. */
function countLuminanceTransitions(frames, offset) {
  let [transitionCount, direction, min, max] = [0, 0, Infinity, -Infinity];
  for (const frame of frames) {
    const value = getRelativeLuminance(frame[offset], frame[offset + 1], frame[offset + 2]);
    [min, max] = [Math.min(min, value), Math.max(max, value)];
    const newDirection = direction <= 0 && value - min >= 0.1 ? 1 : direction >= 0 && max - value >= 0.1 ? -1 : 0;
    if (newDirection !== 0) [transitionCount, direction, min, max] = [transitionCount + 1, newDirection, value, value];
  }
  return transitionCount;
}

/** Counts a pixel's transitions to or from saturated red with a chromaticity difference over 0.2, as in WCAG 2.2. */
function countRedTransitions(frames, offset) {
  const isRed = (frame) =>
    SRGB_BYTE_TO_LINEAR[frame[offset]] >
    4 * (SRGB_BYTE_TO_LINEAR[frame[offset + 1]] + SRGB_BYTE_TO_LINEAR[frame[offset + 2]]);
  const redPoints = frames
    .filter(isRed)
    .map((frame) => toChromaticity(frame[offset], frame[offset + 1], frame[offset + 2]));
  if (redPoints.length === 0 || redPoints.length === frames.length) return 0;
  // Measuring from the reddest sample can only overcount.
  const [redU, redV] = redPoints.reduce((reddest, point) => (point[0] > reddest[0] ? point : reddest));
  const states = frames.flatMap((frame) => {
    const [u, v] = toChromaticity(frame[offset], frame[offset + 1], frame[offset + 2]);
    return isRed(frame) ? 'red' : Math.hypot(u - redU, v - redV) > 0.2 ? 'other' : [];
  });
  return states.filter((state, i) => i > 0 && state !== states[i - 1]).length;
}

/** For one second of frames: the largest fraction of any region that flashes more than three times. */
export function getFlashingAreaFraction(frames, width, regionWidth, regionHeight) {
  const height = frames[0].length / 4 / width;
  const stride = width + 1;
  const sums = new Uint32Array(stride * (height + 1));
  let maxCount = 0;
  for (let y = 1; y <= height; y++) {
    for (let x = 1; x <= width; x++) {
      const offset = 4 * ((y - 1) * width + x - 1);
      const isFlashing = countLuminanceTransitions(frames, offset) > 6 || countRedTransitions(frames, offset) > 6;
      const index = y * stride + x;
      sums[index] = Number(isFlashing) + sums[index - 1] + sums[index - stride] - sums[index - stride - 1];
      if (x < regionWidth || y < regionHeight) continue;
      const above = index - regionHeight * stride;
      maxCount = Math.max(maxCount, sums[index] - sums[index - regionWidth] - sums[above] + sums[above - regionWidth]);
    }
  }
  return maxCount / (regionWidth * regionHeight);
}
