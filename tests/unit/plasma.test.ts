import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { Clock } from '../../src/animation/clock.ts';
import { getPaletteColors, PALETTE_NAMES } from '../../src/color/palettes.ts';
import { createCyclicRamp, createRamp } from '../../src/color/ramp.ts';
import { renderCpu } from '../../src/cpu.ts';
import { getWavesUniforms } from '../../src/effects/plasma/waves.ts';
import { sampleWaves } from '../../src/effects/plasma/waves-cpu.ts';
import { plasma } from '../../src/index.ts';
import { getMatchingPixelFraction, getPixel, toRgba } from '../support/pixels.ts';
import { forAll, uniformNumber } from '../support/property.ts';

const classic = plasma({ style: 'classic' });

test.each([0, 37])("classic is the original program's frame %i", (frame) => {
  const original = toRgba(decode(readFileSync(`tests/fixtures/classic-plasma-${frame}.png`)));
  expect(
    getMatchingPixelFraction(renderCpu(classic, { width: 256, height: 256, time: frame / 60 }), original, 1),
  ).toBeGreaterThan(0.995);
});

test('classic holds each frame for a sixtieth of a second, and repeats after 255', () => {
  const renderAt = (time) => renderCpu(classic, { width: 16, height: 16, time });
  expect(renderAt(123 / 60)).toEqual(renderAt(123.9 / 60));
  expect(renderAt(123 / 60)).not.toEqual(renderAt(122.9 / 60));
  expect(renderAt(123 / 60)).toEqual(renderAt((123 + 255_000) / 60));
});

test('smooth is the formula, with its coefficients and gain', async () => {
  const { sin, cos } = Math;
  await forAll(
    { time: uniformNumber(0, 50), gain: uniformNumber(20, 120), k: uniformNumber(-9, 9) },
    ({ time, gain, k }) => {
      const pixels = renderCpu(plasma({ style: 'smooth', gain, coefficients: [k, 7, 6] }), {
        width: 20,
        height: 10,
        time,
      });
      const [x, y, t] = [3 / 10, 13 / 20, (2 * Math.PI * 60 * time) / 255];
      const [a1, a2, a3] = [k * sin(x + t), 7 * cos(x + t), 6 * sin(x + t)];
      const sums = [
        sin(a1 * x + t) + cos(a1 * y - t),
        cos(a2 * x - t) + sin(a2 * y + t),
        sin(a3 * x + t) + cos(a3 * y - t),
      ];
      for (const [channel, sum] of sums.entries()) {
        expect(Math.abs(getPixel(pixels, 20, 13, 3)[channel] - gain * Math.abs(sum))).toBeLessThan(1);
      }
    },
  );
});

test('the analytic derivative of the waves equals their central difference', async () => {
  await forAll(
    { time: uniformNumber(0, 99), x: uniformNumber(0, 300), y: uniformNumber(0, 200), warp: uniformNumber(0, 2) },
    ({ time, x, y, warp }) => {
      const pointer = { x: 0.4, y: 0.6, strength: 0.8 };
      const params = plasma({ warp, rotation: 30 });
      const uniforms = getWavesUniforms({ params, clock: new Clock(time), width: 300, height: 200, pointer });
      const [previous, center, next] = [-1e-6, 0, 1e-6].map((step) => {
        const sample = {};
        sampleWaves(sample, uniforms, x + step * uniforms.uLight[0], y + step * uniforms.uLight[1]);
        return sample;
      });
      expect(center.derivative).toBeCloseTo((next.value - previous.value) / 2e-6, 4);
    },
  );
});

test('waves are not stretched by the aspect ratio', () => {
  const layer = plasma({ folds: 0 });
  const wide = renderCpu(layer, { width: 90, height: 40 });
  const square = renderCpu(layer, { width: 60, height: 60 });
  const cropSquare = (pixels, width, left, top) =>
    Uint8ClampedArray.from(
      { length: 4 * 40 * 40 },
      (_, offset) => pixels[4 * ((top + Math.floor(offset / 160)) * width + left) + (offset % 160)],
    );
  expect(getMatchingPixelFraction(cropSquare(wide, 90, 25, 0), cropSquare(square, 60, 10, 10), 1)).toBe(1);
});

test('a gradient passes through its colours, and mixes in Oklab', () => {
  const sampleRamp = createRamp(['#000', '#fff']);
  // Oklab's lightness of 0.5 is a luminance of 1/8, which is 99 in sRGB.
  expect(255 * sampleRamp(0.5)[0]).toBeCloseTo(99.09, 1);
  expect(createRamp(['red', '#0080ff', 'lime'])(0.5).map((channel) => Math.round(255 * channel))).toEqual([
    0, 128, 255, 255,
  ]);
});

test.each(PALETTE_NAMES)('the palette %s cycles with no seam', (name) => {
  const sampleRamp = createCyclicRamp(getPaletteColors(name));
  for (let channel = 0; channel < 4; channel++) expect(sampleRamp(1)[channel]).toBeCloseTo(sampleRamp(0)[channel], 6);
});

test('a dark gradient is dithered, so that its local mean moves in fractions of a level', () => {
  const pixels = renderCpu(plasma({ palette: ['#000', '#040404'], folds: 0 }), { width: 256, height: 256 });
  const means = new Set();
  for (let block = 0; block < 32 * 32; block++) {
    let sum = 0;
    for (let i = 0; i < 64; i++)
      sum += getPixel(pixels, 256, 8 * (block % 32) + (i % 8), 8 * (block >> 5) + (i >> 3))[0];
    means.add(sum);
  }
  expect(means.size).toBeGreaterThan(150);
});
