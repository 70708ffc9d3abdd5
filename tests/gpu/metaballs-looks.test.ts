import { describe, expect, test } from 'vitest';
import { image, metaballs, pathShape, plasma } from '../../src/index.ts';
import { measureAgreement, renderGpu } from '../support/gpu.ts';
import { getMatchingPixelFraction, getMeanDifference } from '../support/pixels.ts';

const FRAME = { width: 192, height: 128, time: 3 };
const ODD_FRAME = { width: 101, height: 155, time: 90_000.5 };
const ARROW = pathShape('M0 3H5V0L10 5 5 10V7H0Z');
const SHAPES = [
  { shape: 'box', x: 0.25, y: 0.3, width: 0.4, height: 0.3, cornerRadius: [0, 0.05, 0.2, 0.1], rotation: 15 },
  { x: 0.75, y: 0.3, radius: 0.15, stroke: 0.07, color: '#0f08' },
  { shape: 'star', x: 0.25, y: 0.75, radius: 0.2, stroke: 0.04, charge: -1 },
  { shape: { ...ARROW, viewBox: [-200, 0, 1400, 1000] }, x: 0.7, y: 0.75, size: 0.5 },
];

/** Black on the left half and white on the right half. */
function createStepImage() {
  const { width, height } = FRAME;
  const data = new Uint8ClampedArray(4 * width * height).map((_, offset) =>
    offset % 4 === 3 || (offset >> 2) % width >= width / 2 ? 255 : 0,
  );
  return image({ source: { width, height, data } });
}

function getPixel(pixels, x, y) {
  const offset = 4 * (y * FRAME.width + x);
  return [...pixels.subarray(offset, offset + 4)];
}

test.each([
  ['chrome circles', metaballs({ look: 'chrome', palette: 'iridescent' })],
  ['chrome shapes', metaballs({ look: 'chrome', sources: SHAPES, shadow: 1, background: '#ccc' })],
  ['flat rounded boxes and strokes', metaballs({ sources: SHAPES })],
  ['glass over nothing', metaballs({ look: 'glass', palette: 'neon' })],
  ['glass over plasma', [plasma(), metaballs({ look: 'glass', sources: SHAPES, count: 4, dispersion: 1 })]],
  ['frosted glass', [plasma({ opacity: 0.6 }), metaballs({ look: 'glass', frost: 0.7, background: '#0f02' })]],
])('%s: the GPU is within 3 levels of the CPU', (_, scene) => {
  expect(measureAgreement(scene, FRAME, 3)).toBeGreaterThan(0.99);
  expect(measureAgreement(scene, ODD_FRAME, 3)).toBeGreaterThan(0.985);
});

test('chrome animates without moving sources, and closes a loop', () => {
  const scene = { layers: [metaballs({ look: 'chrome', sources: [{ radius: 0.4 }] })], duration: 14 };
  const renderAt = (time) => renderGpu(scene, { ...FRAME, time });
  expect(getMeanDifference(renderAt(0), renderAt(3))).toBeGreaterThan(3);
  expect(getMeanDifference(renderAt(0), renderAt(13.999))).toBeLessThan(0.2);
});

test('the highlight of a small drop is anti-aliased: its energy is independent of the subpixel position', () => {
  const energies = [0, 0.25, 0.5, 0.75, 1.25].map((offset) => {
    const drop = { x: (96 + offset) / FRAME.width, y: (64 + offset) / FRAME.height, radius: 0.06 };
    const pixels = renderGpu(metaballs({ look: 'glossy', sources: [drop], color: '#000', background: '#000' }), FRAME);
    return pixels.reduce((sum, value, index) => sum + (index % 4 === 1 ? (value / 255) ** 2 : 0), 0);
  });
  expect(Math.max(...energies) / Math.min(...energies)).toBeLessThan(1.2);
});

test('the palette tints chrome', () => {
  const pixels = renderGpu(metaballs({ look: 'chrome', palette: 'gold', sources: [{ radius: 2 }] }), FRAME);
  const sumChannel = (channel) => pixels.reduce((sum, value, offset) => sum + (offset % 4 === channel ? value : 0), 0);
  expect(sumChannel(0)).toBeGreaterThan(1.5 * sumChannel(2));
});

describe('glass', () => {
  const renderLens = (options) =>
    renderGpu(
      [createStepImage(), metaballs({ look: 'glass', sources: [{ x: 0.58, radius: 0.4 }], ...options })],
      FRAME,
    );

  test('displaces the backdrop toward the centre of the lens', () => {
    expect(getPixel(renderLens({ refraction: 0 }), 90, 70)[1]).toBeLessThan(60);
    expect(getPixel(renderLens({ refraction: 2 }), 90, 70)[1]).toBeGreaterThan(200);
  });

  test('dispersion separates red from blue', () => {
    const getMaxSeparation = (pixels) =>
      Math.max(
        ...Array.from({ length: 60 }, (_, i) => getPixel(pixels, 70 + i, 70)).map(([r, , b]) => Math.abs(r - b)),
      );
    expect(getMaxSeparation(renderLens({ dispersion: 0 }))).toBeLessThan(20);
    expect(getMaxSeparation(renderLens({ dispersion: 1 }))).toBeGreaterThan(80);
  });

  test('frost blurs the backdrop', () => {
    const [, green] = getPixel(renderLens({ refraction: 0, frost: 1 }), 95, 70);
    expect(green).toBeGreaterThan(80);
    expect(green).toBeLessThan(190);
  });

  test('without a shadow, leaves the pixels outside it unchanged', () => {
    const scene = [plasma(), metaballs({ look: 'glass', sources: [{ radius: 0.1 }], shadow: 0 })];
    expect(getMatchingPixelFraction(renderGpu(scene, FRAME), renderGpu(plasma(), FRAME), 1)).toBeGreaterThan(0.975);
  });

  test('over nothing, is translucent and has its shadow below it', () => {
    const pixels = renderGpu(metaballs({ look: 'glass', sources: [{ radius: 0.25 }], shadow: 1 }), FRAME);
    expect(getPixel(pixels, 96, 64)[3]).toBeGreaterThan(5);
    expect(getPixel(pixels, 96, 64)[3]).toBeLessThan(80);
    expect(getPixel(pixels, 96, 98)[3]).toBeGreaterThan(3 * getPixel(pixels, 96, 29)[3] + 10);
    expect(getPixel(pixels, 2, 2)[3]).toBe(0);
  });
});
