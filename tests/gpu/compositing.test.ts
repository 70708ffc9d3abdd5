import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import {
  ascii,
  bloom,
  blur,
  createRenderer,
  fire,
  grain,
  group,
  halftone,
  image,
  loadImage,
  metaballs,
  pathShape,
  plasma,
  tween,
} from '../../src/index.ts';
import { measureAgreement, renderGpu, trackGlObjects, waitForEvent } from '../support/gpu.ts';
import { createImage, createSolidImage, getChannelMean, listColors } from '../support/images.ts';
import { getMatchingPixelFraction, getMeanDifference, getPixel } from '../support/pixels.ts';

const FRAME = { width: 200, height: 100, time: 1.5 };
const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const TRANSPARENT = [0, 0, 0, 0];

const createSolid = (color, options = {}) => image({ source: createSolidImage(color), ...options });
const createDisc = (options = {}) =>
  metaballs({ sources: [{ radius: 0.2 }], color: '#fff', background: 'transparent', ...options });
const getColorAt = (pixels, x, y) => getPixel(pixels, FRAME.width, x, y);

const TRIANGLE = pathShape('M0 0H10L5 8Z');
const LAYERED_SCENE = [
  plasma(),
  group({ layers: [createDisc(), bloom()], opacity: 0.8, mask: { radius: 0.45 }, maskFeather: 0.1 }),
  image({ source: createImage(64, 64, (x, y) => [4 * x, 4 * y, 0, 200]), size: 0.3, x: 0.2, rotation: 20 }),
  blur({ mask: { shape: 'box', x: 0.8, width: 0.5, height: 2 } }),
  ascii({ opacity: 0.3, size: 0.1 }),
  grain(),
];

test.each([
  ['a masked bottom layer', [plasma({ mask: { shape: 'star', radius: 0.4 } })]],
  ['an outline mask on an upper layer', [plasma(), fire({ mask: TRIANGLE, blend: 'screen' })]],
  [
    'an inverted, feathered mask',
    [metaballs({ mask: [{ x: 0.4 }, { x: 0.5, radius: 0.3 }], maskFeather: 0.2, maskInvert: true })],
  ],
  [
    'a rotated, feathered box',
    [plasma({ mask: { shape: 'box', width: 1, height: 0.6, rotation: 20 }, maskFeather: 0.2 })],
  ],
  [
    'two fused filters with masks',
    [plasma({ mask: { radius: 0.48 } }), halftone({ mask: { x: 0.4, radius: 0.3 } }), grain({ opacity: 0.5 })],
  ],
  ['the same filter twice', [plasma(), grain(), grain({ seed: 1 })]],
  ['a layer above a fused filter', [plasma(), grain(), createDisc({ opacity: 0.5 })]],
  ['a half-opaque fire', [plasma(), fire({ background: 'transparent', opacity: 0.5 })]],
  ['nested groups', [plasma(), group({ blend: 'add', layers: [group({ layers: [createDisc(), blur()] }), grain()] })]],
  ['every kind of layer together', LAYERED_SCENE],
])('%s is within 3 levels of the CPU', (_, scene) => {
  expect(measureAgreement(scene, FRAME, 3)).toBeGreaterThan(0.98);
});

describe.each([
  ['GPU', renderGpu],
  ['CPU', renderCpu],
])('on the %s', (_, render) => {
  test("a circular mask covers the circle's area, with an anti-aliased edge", () => {
    const pixels = render(createSolid(RED, { mask: { radius: 0.3 } }), FRAME);
    expect((getChannelMean(pixels, 3) / 255) * 200 * 100).toBeCloseTo(Math.PI * 30 ** 2, -1);
    expect(listColors(pixels).length).toBeGreaterThan(12);
  });

  test('an inverted mask shows the layer only outside its shapes', () => {
    const pixels = render([createSolid(BLUE), createSolid(RED, { mask: { radius: 0.3 }, maskInvert: true })], FRAME);
    expect([getColorAt(pixels, 100, 50), getColorAt(pixels, 5, 5)]).toEqual([BLUE, RED]);
  });

  test('an empty mask hides the layer', () => {
    expect(listColors(render([createSolid(BLUE), createSolid(RED, { mask: [] })], FRAME))).toEqual([String(BLUE)]);
  });

  test("a feather rises from 0 at the shape's edge to 1 at its width", () => {
    const pixels = render(createSolid(RED, { mask: { shape: 'box', width: 1.6, height: 4 }, maskFeather: 0.4 }), FRAME);
    const alphas = [18, 40, 62].map((x) => getColorAt(pixels, x, 50)[3]);
    expect(alphas.map((alpha) => Math.round(alpha / 25.5))).toEqual([0, 5, 10]);
  });

  test('abutting mask shapes leave no seam', () => {
    const mask = [0.2525, 0.7525].map((x) => ({ shape: 'box', x, width: 1, height: 2 }));
    expect(getColorAt(render(createSolid(RED, { mask }), FRAME), 100, 50)[3]).toBeGreaterThanOrEqual(254);
  });

  test("a group's opacity applies to its layers as one", () => {
    const scene = [createSolid(BLUE), group({ layers: [createSolid(GREEN), createSolid(RED)], opacity: 0.6 })];
    expect(getColorAt(render(scene, FRAME), 9, 9)).toEqual([153, 0, 102, 255]);
  });

  test("a group's filters do not read the layers outside it", () => {
    const scene = [plasma(), group({ layers: [createDisc({ sources: [{ x: 3 }] }), blur({ radius: 0.2 })] })];
    expect(getMatchingPixelFraction(render(scene, FRAME), render(plasma(), FRAME), 1)).toBe(1);
  });

  test("a group's speed scales the time of its layers, tracks included", () => {
    const layers = [plasma(), createDisc({ sources: [{ x: tween({ from: 0, to: 1, duration: 4 }) }] })];
    const expected = render(layers, { ...FRAME, time: 3 });
    expect(getMatchingPixelFraction(render(group({ layers, speed: 2 }), FRAME), expected, 1)).toBe(1);
  });

  const QUADRANTS = createImage(20, 20, (x, y) => (y < 10 ? (x < 10 ? RED : GREEN) : BLUE));

  test.each([
    ['cover', { fit: 'cover' }, [RED, GREEN, BLUE]],
    ['contain', { fit: 'contain' }, [TRANSPARENT, GREEN, BLUE]],
    ['a quarter turn', { rotation: 90 }, [BLUE, RED, GREEN]],
    ['a size and position', { size: 0.4, x: 0.15, y: 0.3 }, [RED, TRANSPARENT, TRANSPARENT]],
  ])('an image is placed by %s', (_, options, expected) => {
    const pixels = render(image({ source: QUADRANTS, ...options }), FRAME);
    expect([getColorAt(pixels, 20, 20), getColorAt(pixels, 130, 20), getColorAt(pixels, 130, 80)]).toEqual(expected);
  });

  test('an image at its own size is unchanged', () => {
    const source = createImage(200, 100, (x, y) => [(x * 37) % 256, (y * 91) % 256, x ^ y, 255]);
    expect(getMeanDifference(render(image({ source }), FRAME), source.data)).toBe(0);
  });

  test.each([0.07, 0.33, 0.9])('a fine checkerboard minified to size %f is a flat grey', (size) => {
    const source = createImage(511, 511, (x, y) => ((x + y) % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255]));
    const pixels = render(image({ source, size }), FRAME);
    for (const x of [98, 99, 100, 101]) expect(Math.abs(getColorAt(pixels, x, 50)[0] - 127.5)).toBeLessThan(6);
  });

  test('transparent black texels leave no dark fringe', () => {
    const source = createImage(5, 5, (x, y) => (x === 2 && y === 2 ? [255, 255, 255, 255] : TRANSPARENT));
    const pixels = render([createSolid([255, 255, 255, 255]), image({ source, fit: 'contain' })], FRAME);
    expect(Math.min(...new Set(pixels))).toBeGreaterThanOrEqual(254);
  });
});

function spyOnGl(method) {
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test.each([
  ['plasma and grain', [plasma(), grain()]],
  ['a masked plasma, halftone and grain', [plasma({ mask: { radius: 0.4 } }), halftone(), grain()]],
])('a frame of %s is one draw call', (_, scene) => {
  renderGpu(scene, FRAME);
  const drawArrays = spyOnGl('drawArrays');
  renderGpu(scene, { ...FRAME, time: 2 });
  expect(drawArrays).toHaveBeenCalledTimes(1);
});

test('an image is uploaded once, even if its layer is created for each frame', () => {
  const source = createImage(300, 300, () => RED);
  const texSubImage2D = spyOnGl('texSubImage2D');
  for (const x of [0.1, 0.2, 0.3]) renderGpu(image({ source, x }), FRAME);
  expect(texSubImage2D).toHaveBeenCalledTimes(1);
});

test('a composited scene allocates nothing after its first frame, survives context loss and frees everything', async () => {
  const objects = trackGlObjects();
  onTestFinished(() => void objects.stop());
  const canvas = Object.assign(document.createElement('canvas'), { width: FRAME.width, height: FRAME.height });
  const renderer = createRenderer(canvas);
  const gl = canvas.getContext('webgl2');
  renderer.render(LAYERED_SCENE, 0);
  const createdCount = objects.createdCount;
  renderer.render(LAYERED_SCENE, 1);
  expect(objects.createdCount).toBe(createdCount);

  const expected = renderer.readPixels();
  const extension = gl.getExtension('WEBGL_lose_context');
  extension.loseContext();
  await waitForEvent(canvas, 'webglcontextlost');
  objects.live.clear();
  extension.restoreContext();
  await waitForEvent(canvas, 'webglcontextrestored');
  expect(getMeanDifference(renderer.readPixels(), expected)).toBe(0);
  expect(gl.getError()).toBe(gl.NO_ERROR);
  renderer.dispose();
  expect(objects.live.size).toBe(0);
});

describe('loadImage', () => {
  function encodeImage(type) {
    const source = createImage(32, 16, (x) => (x < 16 ? RED : BLUE));
    const canvas = new OffscreenCanvas(32, 16);
    canvas.getContext('2d').putImageData(new ImageData(source.data, 32), 0, 0);
    return canvas.convertToBlob({ type, quality: 1 });
  }
  const roundColor = (color) => color.map((channel) => (channel > 127 ? 255 : 0));

  test.each(['image/png', 'image/jpeg', 'image/webp'])('decodes %s', async (type) => {
    const { width, height, data } = await loadImage(await encodeImage(type));
    expect([width, height]).toEqual([32, 16]);
    expect([getPixel(data, 32, 2, 8), getPixel(data, 32, 29, 8)].map(roundColor)).toEqual([RED, BLUE]);
  });

  test("applies a JPEG's EXIF orientation", async () => {
    const jpeg = await encodeImage('image/jpeg');
    // An APP1 segment with one tag: Orientation = 6, a quarter turn clockwise.
    const exif = Uint8Array.fromHex('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000');
    const { width, height, data } = await loadImage(new Blob([jpeg.slice(0, 2), exif, jpeg.slice(2)]));
    expect([width, height]).toEqual([16, 32]);
    expect(roundColor(getPixel(data, 16, 8, 2))).toEqual(RED);
  });

  test.each(['width="20" height="10"', 'viewBox="0 0 20 10"'])('rasterizes an SVG with %s sharply', async (size) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect width="10" height="10" fill="red"/></svg>`;
    const { width, height, data } = await loadImage(new Blob([svg], { type: 'image/svg+xml' }));
    expect([width, height]).toEqual([2048, 1024]);
    expect([getPixel(data, 2048, 1022, 9), getPixel(data, 2048, 1025, 9)]).toEqual([RED, TRANSPARENT]);
  });

  test.each([
    ['a missing file', () => '/missing.png', 'could not be loaded'],
    ['text', () => new Blob(['hello']), 'could not be loaded'],
    ['an oversized canvas', () => new OffscreenCanvas(8193, 1), 'is 8193×1; each side must be from 1 to 8192'],
    ['a number', () => 7, 'source must be a URL'],
  ])('rejects %s', (_, createSource, message) => expect(loadImage(createSource())).rejects.toThrow(message));
});
