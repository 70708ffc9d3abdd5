import { expect, onTestFinished, test, vi } from 'vitest';
import { FieldEvaluator } from '../../src/effects/metaballs/field-evaluator.ts';
import { imageShape, metaballs, textShape } from '../../src/index.ts';
import { COVERAGE, createExactField, measureEdgeErrors } from '../support/edge.ts';
import { renderGpu } from '../support/gpu.ts';
import { buildSources, createCircleColumns } from '../support/metaballs.ts';
import { getMatchingPixelFraction, getPixel, getPixelFraction, WHITE_ON_BLACK } from '../support/pixels.ts';

const FULL_HD = { width: 1920, height: 1080, time: 3.3 };
const SMALL = { width: 200, height: 200 };

const sampleBellCurve = (random) => random() + random() + random() - 1.5;

test.each([
  ['20 circles', { count: 20 }],
  ['200 circles', { count: 200 }],
  ['200 circles that fill half the screen', { count: 200, size: 1.15, seed: 5 }],
  ['2,000 circles', { count: 2000 }],
  ['10,000 circles', { count: 10_000 }],
  ['10,000 circles that fill half the screen', { count: 10_000, size: 1.08, seed: 5 }],
  ['10,000 circles on a small canvas', { count: 10_000, seed: 3 }, { width: 640, height: 360 }],
  ['6,000 circles on a thumbnail', { count: 6000, seed: 3 }, { width: 320, height: 180 }],
  ['circles in one corner', { count: 1500, size: 1.2, area: [0, 0, 0.4, 0.5] }],
  ['a high power', { count: 100, power: 9 }],
  ['6,000 circles of a high power', { count: 6000, power: 6, size: 1.3 }, { width: 960, height: 540 }],
  ['6,000 circles in orbit', { count: 6000, motion: 'orbit' }, { width: 960, height: 540 }],
  [
    'many mixed charges, on and off screen',
    createCircleColumns(8000, (random) => [1.6 * random() - 0.3, 1.6 * random() - 0.3, 0.005, random() < 0.5 ? -1 : 1]),
    { width: 960, height: 540 },
  ],
  [
    'a dense cluster among evenly spread circles',
    createCircleColumns(6000, (random, i) =>
      i % 5
        ? [random(), random(), 0.002]
        : [0.4 + 0.04 * sampleBellCurve(random), 0.5 + 0.07 * sampleBellCurve(random), 0.002],
    ),
    { width: 960, height: 540 },
  ],
  [
    'tight clusters',
    createCircleColumns(6000, (random, i) => [
      0.2 + 0.3 * (i % 3) + 0.02 * sampleBellCurve(random),
      0.3 + 0.2 * (i % 3) + 0.03 * sampleBellCurve(random),
      0.004,
    ]),
  ],
  [
    'tiny circles beside large ones',
    createCircleColumns(6000, (random, i) =>
      i < 3 ? [0.2 + 0.3 * i, 0.3 + 0.2 * i, 0.16] : [random(), random(), 0.0012],
    ),
  ],
  [
    'sources off screen',
    createCircleColumns(2000, (random) => [3 * random() - 1, 3 * random() - 1, 0.012 + 0.004 * random()]),
  ],
  [
    'a huge circle far off screen',
    createCircleColumns(300, (random, i) => (i ? [random(), random(), 0.007] : [-3, 0.5, 5.3])),
  ],
  [
    'mixed charges',
    createCircleColumns(2000, (random) => [random(), random(), 0.006 + 0.004 * random(), random() < 0.5 ? -1 : 1]),
  ],
  [
    'a few large mixed charges',
    createCircleColumns(40, (random) => [random(), random(), 0.05 + 0.05 * random(), random() < 0.5 ? -2 : 2]),
  ],
])('the edge matches direct summation: %s', (_, options, size) => {
  const layer = metaballs({ ...options, ...COVERAGE });
  const { width, height, time } = { ...FULL_HD, ...size };
  const { edgePixelCount, accurateFraction, misclassifiedPixels } = measureEdgeErrors(
    renderGpu(layer, { width, height, time }),
    width,
    createExactField(layer, time, width, height),
    2000,
  );
  expect(edgePixelCount).toBeGreaterThan(1000);
  expect(accurateFraction).toBeGreaterThan(0.99);
  expect(misclassifiedPixels).toEqual([]);
});

test.each([
  ['1,000 circles', { count: 1000 }],
  ['6,000 circles', { count: 6000 }],
  [
    '6,000 translucent circles around a negative box',
    { count: 6000, palette: ['#f008', '#0f0', '#00fc'], sources: [{ shape: 'box', charge: -2, color: '#0ff6' }] },
  ],
])('interior colours match direct summation: %s', (_name, options) => {
  const request = { width: 640, height: 360, time: 2 };
  const layer = metaballs({ ...options, size: 1.2, look: 'flat', background: 'transparent' });
  const pixels = renderGpu(layer, request);
  const evaluator = new FieldEvaluator(buildSources(layer, request));
  const errors = [];
  for (let pixel = 0; pixel < request.width * request.height; pixel += 131) {
    evaluator.sampleAt((pixel % request.width) + 0.5, Math.floor(pixel / request.width) + 0.5);
    // Only fully covered pixels show the colour alone.
    const magnitude = Math.abs(evaluator.field);
    const edgeDistance =
      (2 * magnitude * (Math.sqrt(magnitude) - 1)) / Math.hypot(evaluator.gradientX, evaluator.gradientY);
    if (magnitude < 1.2 || edgeDistance < 0.7) continue;
    const expected = evaluator.blendColors();
    const alpha = pixels[4 * pixel + 3];
    const actual = [0, 1, 2].map((channel) => (pixels[4 * pixel + channel] * alpha) / 255).concat(alpha);
    errors.push(Math.max(...actual.map((value, channel) => Math.abs(value - 255 * expected[channel]))));
  }
  expect(errors.length).toBeGreaterThan(150);
  expect(errors.filter((error) => error > 3).length / errors.length).toBeLessThan(0.01);
});

test.each([
  [10_000, 600_000],
  [100_000, 4_000_000],
])('a frame of %i circles uploads under %i bytes', (count, maxByteCount) => {
  const { prototype } = WebGL2RenderingContext;
  const upload = vi.spyOn(prototype, 'texSubImage2D');
  // Only uploads are measured, and shading this many circles in software takes seconds.
  const draw = vi.spyOn(prototype, 'drawArrays').mockImplementation(() => {});
  onTestFinished(() => [upload, draw].forEach((spy) => void spy.mockRestore()));
  renderGpu(metaballs({ count }), FULL_HD);
  const channelCounts = { [prototype.RGBA]: 4, [prototype.RG_INTEGER]: 2, [prototype.RED_INTEGER]: 1 };
  const byteCount = upload.mock.calls.reduce(
    (sum, [, , , , width, height, format, , data]) =>
      sum + width * height * channelCounts[format] * data.BYTES_PER_ELEMENT,
    0,
  );
  expect(byteCount).toBeGreaterThan(20 * count);
  expect(byteCount).toBeLessThan(maxByteCount);
});

test('100,000 large glossy circles of power 16 draw', () => {
  const layer = metaballs({ count: 100_000, size: 4, power: 16, look: 'glossy', background: 'transparent' });
  const pixels = renderGpu(layer, { width: 320, height: 180 });
  expect(getPixelFraction(pixels, (_red, _green, _blue, alpha) => alpha > 200)).toBeGreaterThan(0.9);
});

test('the area stays constant as an edge moves across tile boundaries', () => {
  const areas = Array.from({ length: 40 }, (_, step) => {
    const sources = [0.3, 0.55].map((x) => ({ x: x + (1.3 * step) / 1280, radius: 0.15 }));
    const pixels = renderGpu(metaballs({ sources, ...WHITE_ON_BLACK }), { width: 1280, height: 720 });
    return pixels.reduce((sum, value, offset) => sum + (offset % 4 ? 0 : value / 255), 0);
  });
  // The outline is about 1,700 pixels long, so this is a mean displacement of 0.01 pixels.
  expect(Math.max(...areas) - Math.min(...areas)).toBeLessThan(17);
});

test.each(['flat', 'outline', 'contours', 'glow', 'glossy'])('%s: a zero field draws only the background', (look) => {
  for (const sources of [[], [{ radius: 0 }], [{ charge: 0 }], [{ shape: 'box', width: 0 }], [{}, { charge: -1 }]]) {
    const pixels = renderGpu(metaballs({ look, sources, background: '#123' }), { width: 101, height: 101 });
    expect(
      getPixelFraction(pixels, (...rgba) => String(rgba) === '17,34,51,255'),
      JSON.stringify(sources),
    ).toBeGreaterThan(0.999);
  }
});

test('coincident centres on a pixel centre give no NaN', () => {
  for (const power of [2, 16]) {
    const pixels = renderGpu(metaballs({ sources: [{}, {}, {}], power, palette: ['#0f0'] }), {
      width: 101,
      height: 101,
    });
    expect(getPixel(pixels, 101, 50, 50)).toEqual([0, 255, 0, 255]);
  }
});

test('100,000 coincident sources equal one circle of their total strength', () => {
  const coincident = createCircleColumns(100_000, () => [0.5, 0.5, 0.3 / Math.sqrt(100_000)]);
  const [actual, expected] = [coincident, { sources: [{ radius: 0.3 }] }].map((options) =>
    renderGpu(metaballs({ ...options, ...WHITE_ON_BLACK }), SMALL),
  );
  expect(getMatchingPixelFraction(actual, expected, 8)).toBe(1);
});

test('typed arrays draw the same image as a list', () => {
  const list = [
    { x: 0.25, y: 0.5, radius: 0.125, color: '#f00' },
    { x: 0.5, y: 0.25, radius: 0.25, color: '#00f' },
  ];
  const columns = {
    x: Float32Array.of(0.25, 0.5),
    y: Float64Array.of(0.5, 0.25),
    radius: [0.125, 0.25],
    color: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255),
  };
  expect(renderGpu(metaballs({ sources: columns }), SMALL)).toEqual(renderGpu(metaballs({ sources: list }), SMALL));
});

const measureArea = (shape) =>
  getPixelFraction(
    renderGpu(metaballs({ sources: [{ shape, size: 1 }], ...WHITE_ON_BLACK }), SMALL),
    (red) => red > 127,
  );

test('text becomes rings, with its holes, as plain data', async () => {
  const shape = await textShape('B o\r\ni', { fontFamily: 'sans-serif' });
  expect(shape.rings).toHaveLength(3 + 2 + 2);
  expect(measureArea(JSON.parse(JSON.stringify(shape)))).toBe(measureArea(shape));
  await expect(textShape(' ')).rejects.toThrow('The text has nothing to fill');
  await expect(textShape('a', { fontFamily: '12, ;' })).rejects.toThrow('options.fontFamily');
});

test("an image's alpha becomes a shape", async () => {
  const ring =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20"><circle cx="12" cy="10" r="6" fill="none" stroke="red" stroke-width="4"/></svg>';
  expect(measureArea(await imageShape(new Blob([ring], { type: 'image/svg+xml' })))).toBeCloseTo(
    (Math.PI * (64 - 16)) / 256,
    2,
  );
  const opaque = new OffscreenCanvas(8, 8);
  opaque.getContext('2d').fillRect(0, 0, 8, 8);
  await expect(imageShape(opaque)).rejects.toThrow('no transparent part');
  await expect(imageShape(new Blob(['words']))).rejects.toThrow('could not be loaded');
});
