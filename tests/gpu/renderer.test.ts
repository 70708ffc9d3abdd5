import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseChannels } from '../../src/color/parse-browser.ts';
import { blobs, createRenderer, fire, metaballs, plasma, presets, tween } from '../../src/index.ts';
import { COLOR_VALUES } from '../support/colors.ts';
import { renderGpu, trackGlObjects, waitForEvent } from '../support/gpu.ts';
import { getMeanDifference, getPixel } from '../support/pixels.ts';

const SIZE = { width: 96, height: 64 };
const ALL_EFFECTS = [
  plasma(),
  fire({ blend: 'add' }),
  fire({ style: 'classic', blend: 'screen' }),
  metaballs({ background: 'transparent' }),
  blobs({ background: 'transparent' }),
];

const createCanvas = () => Object.assign(document.createElement('canvas'), SIZE);

test('readPixels has straight alpha and the top row first, also after the frame was shown', async () => {
  const renderer = createRenderer(document.body.appendChild(createCanvas()));
  renderer.render(metaballs({ sources: [{ x: 0, y: 0, radius: 0.3 }], color: '#f00', background: '#00ff0080' }));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 30)));
  const pixels = renderer.readPixels();
  expect([getPixel(pixels, 96, 1, 1), getPixel(pixels, 96, 1, 62)]).toEqual([
    [255, 0, 0, 255],
    [0, 255, 0, 128],
  ]);
});

const animatedParams = {
  wind: tween({ from: -1, to: 1, duration: 4 }),
  speed: tween({ from: 0.2, to: 2, duration: 5 }),
};

test.each([
  ['classic fire', { style: 'classic' }],
  ['tongues', { style: 'tongues' }],
  ['the default fire', {}],
  ['a burning star', { fuel: { shape: 'star' } }],
  ['a fire with tracks', animatedParams],
  ['a fire with moving fuel', { ...animatedParams, fuel: { x: tween({ from: 0, to: 1, duration: 6 }) } }],
])('%s is bit-identical at any frame rate, after a forward seek and after a backward seek', (_, options) => {
  const layer = fire(options);
  const renderAt = (time) => renderGpu(layer, { ...SIZE, time });
  const expected = renderAt(3.01);
  const getFrameTimes = (rate) => Array.from({ length: rate / 2 }, (_, frame) => 2.5 + frame / rate);
  for (const times of [getFrameTimes(30), getFrameTimes(144), [0], [900], [3.05]]) {
    times.forEach(renderAt);
    expect(getMeanDifference(renderAt(3.01), expected)).toBe(0);
  }
  expect(getMeanDifference(renderAt(3.1), expected)).toBeGreaterThan(0.05);
});

test('flames have the same composition from a small screen to a large one', () => {
  const [small, large] = [1, 5].map((scale) => renderGpu(fire(), { width: 640 * scale, height: 360 * scale, time: 2 }));
  const sampled = small.map(
    (_, offset) =>
      large[4 * ((5 * Math.floor(offset / 2560) + 2) * 3200 + 5 * ((offset >> 2) % 640) + 2) + (offset % 4)],
  );
  expect(getMeanDifference(small, sampled)).toBeLessThan(
    getMeanDifference(small, renderGpu(fire(), { width: 640, height: 360, time: 3 })) / 4,
  );
});

test('a restored context shows the same frame', async () => {
  const canvas = createCanvas();
  const renderer = createRenderer(canvas);
  renderer.render(ALL_EFFECTS, 2);
  const before = renderer.readPixels();
  const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  extension.loseContext();
  renderer.render(ALL_EFFECTS, 2);
  expect(() => renderer.readPixels()).toThrow('context is lost');
  await waitForEvent(canvas, 'webglcontextlost');
  extension.restoreContext();
  await waitForEvent(canvas, 'webglcontextrestored');
  expect(renderer.readPixels()).toEqual(before);
});

test('frames create no GL objects, and disposal leaves none', () => {
  const objects = trackGlObjects();
  onTestFinished(objects.stop);
  const renderer = createRenderer(createCanvas());
  for (const preset of Object.values(presets)) renderer.render(preset, 1);
  renderer.render(ALL_EFFECTS, 0);
  const createdCount = objects.createdCount;
  for (let frame = 1; frame < 20; frame++) renderer.render(ALL_EFFECTS, frame / 60);
  expect(objects.createdCount).toBe(createdCount);
  renderer.dispose();
  expect(objects.live.size).toBe(0);
  expect(() => renderer.render(ALL_EFFECTS)).toThrow('disposed');
});

/** Each creates a fire whose simulation state depends on `value`. */
const FIRES = {
  'on a shape': (value) => fire({ fuel: { x: value, radius: 0.2 } }),
  'on an outline': (value) => fire({ fuel: { rings: [[0, 0, 1, 0, value, 1]] } }),
  'with a track': (value) => fire({ wind: tween({ from: value, to: 0, duration: 9 }) }),
  'of cells with a track': (value) =>
    fire({ style: 'classic', speed: tween({ from: 1, to: 1, duration: 9 }), seed: 10 * value }),
};

describe.each(Object.entries(FIRES))('a fire %s', (_, createFire) => {
  test('is not replayed for a new but equal layer', () => {
    const draws = vi.spyOn(WebGL2RenderingContext.prototype, 'drawArrays');
    onTestFinished(() => draws.mockRestore());
    const countDraws = (layer) => {
      draws.mockClear();
      renderGpu(layer, { width: 96, height: 64, time: 2 });
      return draws.mock.calls.length;
    };
    const layer = createFire(0.3);
    const [replayDrawCount, steadyDrawCount] = [countDraws(layer), countDraws(layer)];
    expect(replayDrawCount).toBeGreaterThan(5 * steadyDrawCount);
    expect([countDraws(createFire(0.3)), countDraws(structuredClone(layer))]).toEqual([
      steadyDrawCount,
      steadyDrawCount,
    ]);
  });

  test('is replayed for a different layer', () => {
    const request = { width: 96, height: 64, time: 2 };
    const before = renderGpu(createFire(0.3), request);
    const after = renderGpu(createFire(0.6), request);
    renderGpu(plasma(), request);
    expect(after).not.toEqual(before);
    expect(after).toEqual(renderGpu(createFire(0.6), request));
  });
});

test('a canvas that has no WebGL2 context is rejected', () => {
  const canvas2d = createCanvas();
  canvas2d.getContext('2d');
  expect(() => createRenderer(canvas2d)).toThrow('another kind of context');
  expect(() => createRenderer('#canvas')).toThrow('canvas must be a canvas element');
});

test.each(COLOR_VALUES)('the browser parses %j as Node does', (text, bytes) => {
  expect(parseChannels(text)?.map((channel) => Math.round(255 * channel) + 0)).toEqual(bytes);
});
