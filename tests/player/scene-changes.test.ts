import { expect, test } from 'vitest';
import '../../src/element.ts';
import { defineEffect, grain, group, image, pixelate, plasma } from '../../src/index.ts';
import { renderGpu } from '../support/gpu.ts';
import { createImage, createSolidImage } from '../support/images.ts';
import { addHost, POLL_OPTIONS, readCanvasPixels } from '../support/page.ts';
import { GPU_PATHS, mountOnPath } from '../support/paths.ts';
import { getMeanDifference } from '../support/pixels.ts';

const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];

const defineSolid = (name, color) =>
  defineEffect({ name, shader: `vec4 shade(vec2 pixel) { return vec4(${color}) / 255.0; }` });

const createSlow = () => plasma();
const createFast = () => plasma({ speed: 2, blend: 'screen' });
const sharedLayer = plasma();
const createSharingScene = (opacity) => [sharedLayer, group({ layers: [sharedLayer], speed: 2, opacity })];

test.each([
  ['a filter is inserted', [createSlow(), createFast()], [createSlow(), grain({ amount: 0 }), createFast()]],
  ['a filter is removed', [createSlow(), grain({ amount: 0 }), createFast()], [createSlow(), createFast()]],
  ['a layer of the same effect is removed', [createSlow(), createFast()], [createFast()]],
  ['a layer of the same effect is inserted', [createFast()], [createSlow(), createFast()]],
  ['one layer is used at two speeds', createSharingScene(0.5), createSharingScene(0.6)],
])('every layer keeps its own phase when %s', async (_, before, after) => {
  const { player, getPixels } = await mountOnPath('gpu', before, { paused: true, time: 30 });
  player.set(after);
  const expected = renderGpu(after, { width: player.canvas.width, height: player.canvas.height, time: 30 });
  await expect.poll(() => getMeanDifference(getPixels(), expected), POLL_OPTIONS).toBe(0);
});

test.each(GPU_PATHS)('a built-in filter is drawn after a custom effect of its name on the %s path', async (path) => {
  const { player, getColor } = await mountOnPath(path, defineSolid('pixelate', RED)(), { paused: true });
  player.set([image({ source: createSolidImage(BLUE) }), pixelate()]);
  await expect.poll(getColor, POLL_OPTIONS).toEqual(BLUE);
});

/** Assigns each scene to one element in turn, and returns the colour of the last pixel after each. */
async function readElementColors(scenes) {
  const field = addHost('width:40px', '<glow-field paused style="height:40px"></glow-field>').firstChild;
  const colors = [];
  for (const scene of scenes) {
    field.scene = scene;
    await field.ready;
    field.player.seek(0);
    colors.push([...readCanvasPixels(field.player.canvas).subarray(-4)]);
  }
  return colors;
}

test('the element compares the pixels and the size of an ImageData', async () => {
  // The last pixel of the canvas shows index 8 of these 16 at a size of 16×1, and index 15 at 4×4.
  const { data } = createImage(16, 1, (index) => (index === 15 ? BLUE : RED));
  const sources = [new ImageData(createSolidImage(BLUE).data, 1), new ImageData(data, 16), new ImageData(data, 4)];
  const colors = await readElementColors(sources.map((source) => ({ effect: 'image', source })));
  expect(colors).toEqual([BLUE, RED, BLUE]);
});

test('the element shows a custom effect that has been redefined', async () => {
  const scenes = [RED, BLUE].map((color) => [group({ layers: [defineSolid('edited', color)()] })]);
  expect(await readElementColors(scenes)).toEqual([RED, BLUE]);
});
