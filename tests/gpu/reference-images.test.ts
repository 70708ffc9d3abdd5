import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { commands } from 'vitest/browser';
import { NAMED_SCENES } from '../support/catalog.ts';
import { renderGpu } from '../support/gpu.ts';
import { getMatchingPixelFraction } from '../support/pixels.ts';

// The GPU and CPU implementations share their geometry code, so only a stored image detects a change in it.
// VITE_UPDATE_REFERENCES=1 rewrites the images of the selected tests.

/** Large enough for every effect to take its tiled path. */
const FRAME = { width: 640, height: 360, time: 2.5 };
const DOWNSAMPLE_FACTOR = 5;
const [WIDTH, HEIGHT] = [FRAME.width / DOWNSAMPLE_FACTOR, FRAME.height / DOWNSAMPLE_FACTOR];

function downsampleWithBoxFilter(pixels) {
  const sums = new Float32Array(4 * WIDTH * HEIGHT);
  pixels.forEach((value, offset) => {
    const x = Math.floor(((offset >> 2) % FRAME.width) / DOWNSAMPLE_FACTOR);
    const y = Math.floor((offset >> 2) / FRAME.width / DOWNSAMPLE_FACTOR);
    sums[4 * (y * WIDTH + x) + (offset % 4)] += value;
  });
  return Uint8Array.from(sums, (sum) => Math.round(sum / DOWNSAMPLE_FACTOR ** 2));
}

test.each(NAMED_SCENES)('%s matches its reference image', async (name, scene) => {
  const path = `tests/fixtures/references/${name}.png`;
  const actual = downsampleWithBoxFilter(renderGpu(scene, FRAME));
  if (import.meta.env.VITE_UPDATE_REFERENCES) {
    await commands.writeFile(path, encode({ width: WIDTH, height: HEIGHT, data: actual }).toBase64(), 'base64');
  }
  const expected = decode(Uint8Array.fromBase64(await commands.readFile(path, 'base64'))).data;
  expect(getMatchingPixelFraction(actual, expected, 2)).toBeGreaterThan(0.995);
});
