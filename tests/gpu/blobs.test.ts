import { expect, test, vi } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { blobs, createRenderer } from '../../src/index.ts';
import { createRandomSequence } from '../../src/util/hash.ts';
import { measureAgreement, renderGpu } from '../support/gpu.ts';
import { getMatchingPixelFraction } from '../support/pixels.ts';

const SIZE = { width: 640, height: 640, time: 2 };

/** For each tolerance in 8-bit levels, the number of pixels on which the GPU and the CPU differ by more. */
function countMismatchedPixels(layer, ...tolerances) {
  const [gpu, cpu] = [renderGpu(layer, SIZE), renderCpu(layer, SIZE)];
  return tolerances.map((tolerance) =>
    Math.round((1 - getMatchingPixelFraction(gpu, cpu, tolerance)) * SIZE.width * SIZE.height),
  );
}

test.each([
  ['a liquid', { count: 6, zoom: 1.6 }],
  ['a mirror', { count: 6, zoom: 1.6, metal: 1, background: '#0008' }],
])('interpolation between rays loses no edge or highlight of %s', (_, options) => {
  const [minorCount, majorCount] = countMismatchedPixels(blobs(options), 3, 40);
  expect(minorCount).toBeLessThan(0.01 * SIZE.width * SIZE.height);
  expect(majorCount).toBeLessThan(20);
});

test.each([
  ['alone', []],
  ['in front of a large one', [{ radius: 0.3, z: 0.9, color: '#00f' }]],
])('spheres smaller than a cell are drawn: %s', (_, others) => {
  const random = createRandomSequence(5);
  const smallSpheres = Array.from({ length: 30 }, (_, i) => ({
    x: random(),
    y: random(),
    z: 0.3 * random(),
    radius: (0.8 + i / 6) / SIZE.width,
    color: '#ff0',
  }));
  expect(countMismatchedPixels(blobs({ sources: [...smallSpheres, ...others] }), 40)[0]).toBeLessThan(5);
});

test.each([
  ['the direct sum', { count: 20 }],
  ['the split field', { count: 21 }],
])('%s is within 3 levels of the CPU on a wide and on a tall canvas', (_, options) => {
  for (const [width, height] of [
    [500, 100],
    [120, 300],
  ]) {
    const layer = blobs({ ...options, yaw: 25, pitch: -20 });
    expect(measureAgreement(layer, { width, height, time: 5 }, 3), `${width}×${height}`).toBeGreaterThan(0.985);
  }
});

test('a frame links one program', () => {
  const linkProgram = vi.spyOn(WebGL2RenderingContext.prototype, 'linkProgram');
  const renderer = createRenderer(document.createElement('canvas'));
  renderer.render(blobs(), 0);
  expect(linkProgram).toHaveBeenCalledTimes(1);
  linkProgram.mockRestore();
  renderer.dispose();
});
