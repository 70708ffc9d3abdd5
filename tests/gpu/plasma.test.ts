import { expect, test } from 'vitest';
import { getWebGl2 } from '../../src/gl/canvas.ts';
import { Device } from '../../src/gl/device.ts';
import { readImageData } from '../../src/gl/readback.ts';
import { plasma } from '../../src/index.ts';
import { CpuSceneRenderer } from '../../src/render/cpu-scene-renderer.ts';
import { GpuSceneRenderer } from '../../src/render/gpu-scene-renderer.ts';
import { measureAgreement, renderGpu } from '../support/gpu.ts';
import { getMatchingPixelFraction } from '../support/pixels.ts';

/** The first is shaded per pixel, and the second in tiles. */
const FRAMES = [
  { width: 91, height: 157, time: 2_600_000.4 },
  { width: 720, height: 540, time: 7.3 },
];

const POINTS = [
  { x: 0.2, y: 0.3, color: '#f008', weight: 2 },
  { x: 0.8, y: 0.2, color: 'transparent' },
  { x: 0.6, y: 0.9, color: 'teal' },
  { weight: 0 },
];

test.each([
  ['mesh', { style: 'mesh' }],
  ['mesh with translucent points', { style: 'mesh', points: POINTS, rotation: 40, offsetX: 0.2, folds: 2 }],
  ['mesh with only neutral colours', { style: 'mesh', palette: ['#000', '#fff'], warp: 2 }],
  ['mesh with a large offset', { style: 'mesh', offsetY: 100, scale: 2 }],
  ['filaments', { style: 'filaments' }],
  ['translucent filaments', { style: 'filaments', palette: ['#0000', 'gold'], threads: 5, offsetY: 0.6, rotation: 70 }],
  ['waves with an offset', { offsetX: -0.7, offsetY: 3 }],
  ['smooth with an offset', { style: 'smooth', offsetX: 0.3, offsetY: -0.2 }],
])('%s is within 3 levels of the CPU', (_, options) => {
  for (const frame of FRAMES) {
    expect(measureAgreement(plasma(options), frame, 3), JSON.stringify(frame)).toBeGreaterThan(0.985);
  }
});

test.each(['mesh', 'filaments'])('the pointer changes %s as on the CPU', (style) => {
  const request = { width: 720, height: 540, time: 2, pointer: { x: 0.3, y: 0.3, strength: 1 } };
  const gl = getWebGl2(Object.assign(document.createElement('canvas'), { width: 720, height: 540 }), true);
  const scene = { layers: [plasma({ style })] };
  new GpuSceneRenderer(new Device(gl)).render(scene, request);
  const pixels = readImageData(gl, null, 720, 540);
  expect(getMatchingPixelFraction(pixels, new CpuSceneRenderer().render(scene, request), 3)).toBeGreaterThan(0.985);
  expect(getMatchingPixelFraction(pixels, renderGpu(scene, request), 3)).toBeLessThan(0.95);
});
