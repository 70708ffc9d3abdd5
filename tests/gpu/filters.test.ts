import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  ascii,
  bloom,
  blur,
  createRenderer,
  dither,
  grain,
  halftone,
  image,
  metaballs,
  pixelate,
  plasma,
  tween,
} from '../../src/index.ts';
import { measureAgreement, renderGpu } from '../support/gpu.ts';
import { createImage, createSolidImage, getChannelMean, listColors } from '../support/images.ts';
import { getMatchingPixelFraction, getMeanDifference, getPixel } from '../support/pixels.ts';

const FRAME = { width: 240, height: 135, time: 1.5 };
const FILTERS = { ascii, bloom, blur, dither, grain, halftone, pixelate };

const createDisc = (options = {}) =>
  metaballs({ sources: [{ radius: 0.15 }], color: '#ffd9a0', background: 'transparent', ...options });
const createSolid = (color) => image({ source: createSolidImage(color) });

const FILTER_CASES = [
  ...Object.entries(FILTERS).map(([name, createFilter]) => [`${name}()`, createFilter()]),
  ['a narrow blur', blur({ radius: 0.004 })],
  ['a wide blur', blur({ radius: 0.6 })],
  ['a screened blur', blur({ blend: 'screen', opacity: 0.7 })],
  ['a half-opaque, masked blur', blur({ radius: 0.05, opacity: 0.5, mask: { shape: 'star', radius: 0.4 } })],
  ['coarse grain', grain({ size: 0.03, amount: 0.8 })],
  ['multiplied grain', grain({ blend: 'multiply' })],
  ['a dither to a palette', dither({ palette: ['#102', '#c33', '#fc6', '#fff', '#38a'], size: 0.02 })],
  ['a halftone in ink', halftone({ color: '#102040', background: '#fff8e8', size: 0.06 })],
  ['a halftone on white', halftone({ background: '#fff', size: 0.06, angle: 15 })],
  ['large ASCII', ascii({ size: 0.12 })],
  ['ASCII on paper', ascii({ size: 0.12, color: '#123', background: '#fff' })],
];

describe.each([
  ['an opaque plasma', plasma()],
  ['a disc on transparency', createDisc()],
])('over %s', (_, below) => {
  test.each(FILTER_CASES)('%s is within 3 levels of the CPU', (_, filter) => {
    // A stored image gives both sides the same input, so that thresholds do not amplify the effect's own error.
    const input = image({ source: { ...FRAME, data: renderGpu(below, FRAME) } });
    expect(measureAgreement([input, filter], FRAME, 3)).toBeGreaterThan(0.98);
  });
});

test.each([
  ['dither', dither({ size: 0.02 })],
  ['ascii', ascii({ size: 0.15 })],
])('%s agrees with the CPU when it downscales its input', (_, filter) => {
  expect(measureAgreement([plasma(), filter], FRAME, 3)).toBeGreaterThan(0.98);
});

describe.each(Object.entries(FILTERS))('%s', (name, createFilter) => {
  test('leaves an empty scene transparent', () => {
    expect(listColors(renderGpu([createFilter()], FRAME))).toEqual(['0,0,0,0']);
  });

  test('adds nothing far from the layers below', () => {
    const pixels = renderGpu([createDisc(), createFilter(name === 'bloom' ? { radius: 0.01 } : {})], FRAME);
    expect(getPixel(pixels, FRAME.width, 10, 10)[3]).toBe(0);
    expect(getChannelMean(pixels, 3)).toBeGreaterThan(5);
  });

  test('has no effect at opacity 0', () => {
    const pixels = renderGpu([plasma(), createFilter({ opacity: 0 })], FRAME);
    expect(getMatchingPixelFraction(pixels, renderGpu(plasma(), FRAME), 1)).toBe(1);
  });

  test('loops exactly', () => {
    const scene = { layers: [plasma(), createFilter()], duration: 2 };
    expect(getMeanDifference(renderGpu(scene, FRAME), renderGpu(scene, { ...FRAME, time: 3.5 }))).toBe(0);
  });
});

/** The browser's own Gaussian blur of `source`, with its edge pixels extended. */
function blurInBrowser(source, sigma) {
  const { width, height } = source;
  const margin = Math.ceil(4 * sigma);
  const clampTo = (value, size) => Math.min(Math.max(value - margin, 0), size - 1);
  const padded = createImage(width + 2 * margin, height + 2 * margin, (x, y) =>
    getPixel(source.data, width, clampTo(x, width), clampTo(y, height)),
  );
  const input = new OffscreenCanvas(padded.width, padded.height);
  input.getContext('2d').putImageData(new ImageData(padded.data, padded.width), 0, 0);
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  context.filter = `blur(${sigma}px)`;
  context.drawImage(input, -margin, -margin);
  return context.getImageData(0, 0, width, height).data;
}

const CHECKERBOARD = createImage(240, 135, (x, y) =>
  (Math.floor(x / 50) + Math.floor(y / 40)) % 2 ? [250, 200, 20, 255] : [10, 40, 200, 255],
);

// WebKit has no canvas filters.
test.runIf('filter' in CanvasRenderingContext2D.prototype).each([0.02, 0.06, 0.2])(
  "a blur of radius %f matches the browser's",
  (radius) => {
    const pixels = renderGpu([image({ source: CHECKERBOARD }), blur({ radius })], FRAME);
    // Browsers approximate the Gaussian with three box filters, which is within 3% of it.
    expect(getMatchingPixelFraction(pixels, blurInBrowser(CHECKERBOARD, radius * FRAME.height), 8)).toBeGreaterThan(
      0.98,
    );
  },
);

test('a blurred edge follows the normal distribution', () => {
  const source = createImage(240, 135, (x) => (x < 120 ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  const pixels = renderGpu([image({ source }), blur({ radius: 12.5 / 135 })], FRAME);
  // The centres of these columns are 1 standard deviation to the left, and 1 and 1.96 to the right.
  for (const [column, probability] of [
    [107, 0.1587],
    [132, 0.8413],
    [144, 0.975],
  ]) {
    expect(Math.abs(getPixel(pixels, 240, column, 60)[0] - 255 * probability)).toBeLessThan(2.5);
  }
});

test('blur and bloom keep their look where half-float targets are not renderable', () => {
  const scene = [plasma(), blur(), bloom()];
  const expected = renderGpu(scene, FRAME);
  const canvas = new OffscreenCanvas(FRAME.width, FRAME.height);
  const renderer = createRenderer(canvas);
  onTestFinished(() => renderer.dispose());
  vi.spyOn(canvas.getContext('webgl2'), 'getExtension').mockReturnValue(null);
  renderer.render(scene, FRAME.time);
  expect(getMatchingPixelFraction(renderer.readPixels(), expected, 3)).toBeGreaterThan(0.99);
});

test('a dark gradient does not band after several passes', () => {
  const source = createImage(2, 1, (x) => [8 + 8 * x, 8 + 8 * x, 8 + 8 * x, 255]);
  const frame = { width: 480, height: 240 };
  const pixels = renderGpu([image({ source }), blur(), bloom(), blur({ radius: 0.05 })], frame);
  const getColumnMean = (x) =>
    Array.from({ length: 240 }, (_, y) => getPixel(pixels, 480, x, y)[0]).reduce((sum, value) => sum + value) / 240;
  // The ramp rises 8 levels over the middle 240 columns. A band would be up to half a level off it.
  for (let x = 170; x < 310; x += 3) expect(Math.abs(getColumnMean(x) - (8 + (x + 0.5 - 120) / 30))).toBeLessThan(0.15);
});

test('bloom falls off smoothly and leaves colours below its threshold unchanged', () => {
  const pixels = renderGpu([createDisc({ background: '#000' }), bloom()], FRAME);
  const profile = [145, 152, 162, 180].map((x) => getPixel(pixels, FRAME.width, x, 67)[0]);
  expect(profile).toEqual(profile.toSorted((a, b) => b - a));
  expect(profile[2]).toBeGreaterThan(10);
  expect(listColors(renderGpu([createSolid([40, 50, 60, 255]), bloom()], FRAME))).toEqual(['40,50,60,255']);
});

test('the bloom of a small highlight does not shimmer as it moves', () => {
  const x = tween({ from: 0.4, to: 0.44, duration: 1 });
  const scene = [
    createDisc({ sources: [{ x, radius: 0.03 }], background: '#000' }),
    bloom({ radius: 0.15, intensity: 4 }),
  ];
  const totals = [0, 0.2, 0.4, 0.6, 0.8].map((time) => getChannelMean(renderGpu(scene, { ...FRAME, time }), 0));
  expect(Math.max(...totals) / Math.min(...totals)).toBeLessThan(1.05);
});

test('grain keeps the mean, moves at speed 1 and is static at speed 0', () => {
  const render = (speed, time) => renderGpu([createSolid([128, 128, 128, 255]), grain({ speed })], { ...FRAME, time });
  expect(getChannelMean(render(1, 0), 0)).toBeCloseTo(128, 0);
  expect(getMeanDifference(render(1, 0), render(1, 0.1))).toBeGreaterThan(4);
  expect(getMeanDifference(render(0, 0), render(0, 5))).toBe(0);
});

test('pixelate gives each cell the mean of its pixels', () => {
  const source = createImage(40, 20, (x, y) => [6 * x, y % 2 ? 200 : 0, 0, 255]);
  const pixels = renderGpu([image({ source }), pixelate({ size: 0.5 })], { width: 40, height: 20 });
  expect(listColors(pixels)).toEqual(['27,100,0,255', '87,100,0,255', '147,100,0,255', '207,100,0,255']);
});

test.each([32, 128, 200])('dithering grey %i uses only the palette and keeps the mean', (grey) => {
  const pixels = renderGpu([createSolid([grey, grey, grey, 255]), dither({ palette: ['#000', '#fff'] })], FRAME);
  expect(listColors(pixels).sort()).toEqual(['0,0,0,255', '255,255,255,255']);
  expect(Math.abs(getChannelMean(pixels, 0) - grey)).toBeLessThan(3);
});

test.each([0, 64, 128, 192, 255])("a halftone's dots reproduce grey %i", (grey) => {
  const filter = halftone({ color: '#000', background: '#fff', size: 0.08 });
  const pixels = renderGpu([createSolid([grey, grey, grey, 255]), filter], FRAME);
  expect(Math.abs(getChannelMean(pixels, 0) - grey)).toBeLessThan(6);
});

test('ASCII glyphs get denser with each step of brightness', () => {
  const filter = ascii({ color: '#fff', size: 0.18 });
  const densities = Array.from({ length: 12 }, (_, step) => {
    const grey = Math.round((255 * (step + 0.2)) / 12);
    return getChannelMean(renderGpu([createSolid([grey, grey, grey, 255]), filter], FRAME), 0);
  });
  expect(densities[0]).toBe(0);
  for (let step = 1; step < 12; step++) expect(densities[step], `step ${step}`).toBeGreaterThan(densities[step - 1]);
});

test.each([
  ['blur', blur({ radius: 0.1 })],
  ['bloom', bloom()],
  ['pixelate', pixelate({ size: 0.2 })],
])('%s has the same composition at four times the resolution', (_, filter) => {
  const [small, large] = [
    { width: 160, height: 90 },
    { width: 640, height: 360 },
  ];
  const scene = [createDisc({ background: '#102' }), filter];
  const reduced = renderGpu(image({ source: { ...large, data: renderGpu(scene, large) } }), small);
  expect(getMeanDifference(reduced, renderGpu(scene, small))).toBeLessThan(1);
});
