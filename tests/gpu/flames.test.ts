import { describe, expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { fire, tween } from '../../src/index.ts';
import { BARE_FLAMES, getMeanRed } from '../support/fire.ts';
import { getFlashingAreaFraction } from '../support/flashes.ts';
import { measureAgreement, renderGpu } from '../support/gpu.ts';
import { getMatchingPixelFraction, getMeanDifference, getPixel, getPixelFraction } from '../support/pixels.ts';

const SIZE = { width: 320, height: 180 };
const render = (scene, time = 2.5) => renderGpu(scene, { ...SIZE, time });
const measureRed = (options, region) => getMeanRed(render(fire(options)), SIZE.width, region);

describe.each([
  ['the bottom edge', 'bottom'],
  ['a shape', { shape: 'box', y: 0.9, width: 0.8, height: 0.05 }],
])('a height track on %s', (_, fuel) => {
  const tweened = fire({ fuel, sparks: 0, height: tween({ from: 0.1, to: 1, start: 5, duration: 5 }) });
  test.each([
    [1, 0.1],
    [6, 0.28],
    [7.5, 0.55],
    [11, 1],
  ])('at time %f looks like a static height of %f', (time, height) => {
    const actual = render(tweened, time);
    expect(getMeanDifference(actual, render(fire({ fuel, sparks: 0, height }), time))).toBeLessThan(0.3);
    expect(getPixelFraction(actual, (red) => red > 128)).toBeGreaterThan(0.01);
  });
});

test('a height track gives the same frame by playing and by seeking', () => {
  const layer = fire({ height: tween({ from: 0.3, to: 0.9, duration: 2 }) });
  const expected = render(layer, 1);
  for (let frame = 0; frame < 20; frame++) render(layer, frame / 20);
  expect(getMeanDifference(render(layer, 1), expected)).toBeLessThan(0.001);
});

describe('on a torch at the left', () => {
  const torch = { ...BARE_FLAMES, fuel: { x: 0.2, y: 0.9, radius: 0.1 }, height: 0.35 };

  test.each([
    ['glow', [0.29, 0.75, 0.31, 0.95]],
    ['sparks', [0.05, 0.1, 0.35, 0.35]],
    ['smoke', [0.1, 0.15, 0.3, 0.35]],
  ])('%s lights an area that the flames do not reach, near the fuel only', (name, region) => {
    const request = { width: 640, height: 360, time: 2.5 };
    const [without, withIt] = [0, 2].map((amount) => renderGpu(fire({ ...torch, [name]: amount }), request));
    expect(getMeanRed(withIt, 640, region)).toBeGreaterThan(2 * getMeanRed(without, 640, region) + 0.05);
    expect(getMeanRed(withIt, 640, [0.5, 0, 1, 1])).toBe(0);
  });
});

test.each([
  ['an intensity of 0', { intensity: 0 }],
  ['an intensity of 0 on a shape', { intensity: 0, fuel: { shape: 'box' } }],
  ['an empty list of shapes', { fuel: [] }],
  ['fuel far outside the canvas', { fuel: { x: 9, y: -9 } }],
])('%s draws nothing over a transparent background', (_, options) => {
  const pixels = render(fire({ ...options, smoke: 1, background: 'transparent' }));
  expect(getPixelFraction(pixels, (_red, _green, _blue, alpha) => alpha > 0)).toBe(0);
});

test('fuelColor is painted while nothing burns', () => {
  const pixels = render(fire({ intensity: 0, fuel: { shape: 'box' }, fuelColor: '#00f' }));
  expect(getPixel(pixels, SIZE.width, 160, 90)).toEqual([0, 0, 255, 255]);
});

test('cutout leaves the inside of the fuel transparent, with flames above it', () => {
  const fuel = { shape: 'box', width: 0.8, height: 0.2 };
  const pixels = render(fire({ fuel, cutout: true, background: 'transparent' }));
  expect(getMeanRed(pixels, SIZE.width, [0.33, 0.45, 0.67, 0.58])).toBe(0);
  expect(getMeanRed(pixels, SIZE.width, [0.3, 0.3, 0.7, 0.39])).toBeGreaterThan(200);
});

test('a stroke thinner than a pixel burns', () => {
  const fuel = { shape: 'bar', y: 0.8, radius: 0.001 };
  expect(measureRed({ ...BARE_FLAMES, fuel }, [0, 0.7, 1, 0.78])).toBeGreaterThan(100);
});

test.each([
  ['smoke, sparks and wind', { smoke: 2, sparks: 2, glow: 2, wind: 0.5, height: 0.5 }],
  ['a cutout over transparency', { fuel: { shape: 'box' }, cutout: true, smoke: 1, background: 'transparent' }],
])('flames with %s are within 3 levels of the CPU', (_, options) => {
  expect(measureAgreement(fire(options), { ...SIZE, time: 4.01 }, 3)).toBeGreaterThan(0.985);
});

test('sparks are within 3 levels of the CPU', () => {
  const request = { width: 320, height: 480, time: 1 };
  const layer = fire({ ...BARE_FLAMES, sparks: 2, intensity: 0.4 });
  // The flames do not reach the top 100 rows.
  const [gpu, cpu] = [renderGpu, renderCpu].map((renderFrame) =>
    renderFrame(layer, request).subarray(0, 4 * 320 * 100),
  );
  expect(getPixelFraction(gpu, (red) => red > 3)).toBeGreaterThan(0.002);
  expect(getMatchingPixelFraction(gpu, cpu, 3)).toBeGreaterThan(0.9995);
});

test('the default stays under the flash limit at a height of 1080 pixels, where its edges are sharp', () => {
  const [width, height, stride] = [480, 1080, 5];
  const frames = Array.from({ length: 61 }, (_, index) => {
    const pixels = new Uint32Array(renderGpu(fire(), { width, height, time: 40 + index / 60 }).buffer);
    const samples = pixels.filter((_, offset) => offset % stride === 0 && Math.floor(offset / width) % stride === 0);
    return new Uint8Array(samples.buffer);
  });
  const fraction = getFlashingAreaFraction(frames, width / stride, 68, 51);
  expect(fraction).toBeGreaterThan(0);
  expect(fraction).toBeLessThan(0.25);
});
