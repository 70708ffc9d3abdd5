import { BlobSource, CanvasSink, Input, WEBM } from 'mediabunny';
import { expect, test } from 'vitest';
import { server } from 'vitest/browser';
import { exportPng, exportVideo } from '../../src/export.ts';
import { parseScene, stringifyScene } from '../../src/files.ts';
import { bloom, fire, group, image, metaballs, pixelate, plasma, textShape } from '../../src/index.ts';
import { outline, toSvg } from '../../src/vector.ts';
import { COVERAGE } from '../support/edge.ts';
import { renderGpu } from '../support/gpu.ts';
import { readCanvasPixels } from '../support/page.ts';
import { getIntersectionOverUnion, getMatchingPixelFraction, getMeanDifference } from '../support/pixels.ts';
import { VECTOR_LOOK_CASES } from '../support/vector-looks.ts';

const SIZE = { width: 960, height: 540, time: 2 };

async function drawSvg(layer) {
  const element = new Image();
  element.src = URL.createObjectURL(new Blob([toSvg(outline(layer, SIZE))], { type: 'image/svg+xml' }));
  await element.decode();
  return readCanvasPixels(element);
}

test.each([
  ['200 balls', async () => ({ count: 200 })],
  [
    'text and charges',
    async () => ({
      count: 12,
      sources: [
        { shape: await textShape('Glow'), size: 1.2 },
        { x: 0.1, y: 0.8, charge: -2 },
      ],
    }),
  ],
])("the SVG of %s, drawn by the browser, overlaps the GPU's frame", async (_, getOptions) => {
  const layer = metaballs({ ...(await getOptions()), ...COVERAGE, look: 'flat', background: 'transparent' });
  const images = [await drawSvg(layer), renderGpu(layer, SIZE)];
  for (const channel of layer.sources ? [0, 2] : [0]) {
    const predicates = images.map(
      (pixels) => (pixel) => pixels[4 * pixel + channel] > 127 && pixels[4 * pixel + 3] > 127,
    );
    expect(getIntersectionOverUnion(960 * 540, ...predicates)).toBeGreaterThan(0.985);
  }
});

/** Composites straight-alpha pixels over black. */
function premultiply(pixels) {
  return pixels.map((value, offset) => (offset % 4 === 3 ? value : (value * pixels[offset | 3]) / 255));
}

test.each(VECTOR_LOOK_CASES)('the browser renders the SVG of %s as the GPU does', async (_, options) => {
  const layer = metaballs({ ...options, background: 'transparent' });
  const [actual, expected] = [await drawSvg(layer), renderGpu(layer, SIZE)].map(premultiply);
  expect(getMatchingPixelFraction(actual, expected, 80)).toBeGreaterThan(0.999);
  expect(getMeanDifference(actual, expected)).toBeLessThan(0.5);
});

test('a scene with text gives the same pixels after a round trip', async () => {
  const shape = await textShape('Hot');
  const scene = [metaballs({ sources: [shape] }), fire({ fuel: shape, blend: 'add' })];
  expect(getMeanDifference(renderGpu(parseScene(stringifyScene(scene)), SIZE), renderGpu(scene, SIZE))).toBe(0);
});

const COMPOSITED_SCENE = [
  image({ source: { width: 2, height: 1, data: Uint8ClampedArray.of(200, 40, 40, 255, 20, 40, 160, 255) } }),
  group({ layers: [plasma({ mask: { shape: 'star', radius: 0.4 } }), bloom()], opacity: 0.8 }),
  metaballs({ look: 'glass' }),
  pixelate({ mask: { x: 0, radius: 0.5 } }),
];

test('a PNG of an image, a group, masks, glass and filters equals the frame', async () => {
  const size = { width: 160, height: 90, time: 2 };
  const bitmap = await createImageBitmap(await exportPng(COMPOSITED_SCENE, size));
  expect(getMeanDifference(readCanvasPixels(bitmap), renderGpu(COMPOSITED_SCENE, size))).toBeLessThan(0.01);
});

// WebKitGTK's page crashes on any call of VideoEncoder.
test.skipIf(server.browser === 'webkit').each([
  ['plasma', 320, plasma(), '#000'],
  ['plasma', 322, plasma(), '#000'],
  ['a composited scene', 320, COMPOSITED_SCENE, '#000'],
  ['a transparent layer', 322, plasma({ mask: { radius: 0.4 }, maskFeather: 0.2 }), 'transparent'],
])('a video of %s, %i pixels wide, shows the frame', async (_, width, scene, background) => {
  const video = await exportVideo(scene, { format: 'webm', width, height: 182, start: 2, duration: 0.1, background });
  const track = await new Input({ source: new BlobSource(video), formats: [WEBM] }).getPrimaryVideoTrack();
  const { canvas } = await new CanvasSink(track, { alpha: true }).getCanvas(0);
  const [actual, expected] = [readCanvasPixels(canvas), renderGpu(scene, { width, height: 182, time: 2 })].map(
    premultiply,
  );
  expect(getMeanDifference(actual, expected)).toBeLessThan(3);
});
