import { convertRgbToOklab } from 'culori/fn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseStraightRgba } from '../../src/color/css.ts';
import { getPaletteColors } from '../../src/color/palettes.ts';
import { renderCpu } from '../../src/cpu.ts';
import { plasma } from '../../src/index.ts';
import { getMatchingPixelFraction, getMeanDifference, getPixel, getPixelFraction } from '../support/pixels.ts';
import { forAll, uniformNumber } from '../support/property.ts';

const STYLES = ['waves', 'mesh', 'filaments', 'smooth', 'classic'];
const BRAND_COLORS = ['#635bff', '#00d4ff', '#ff80b5', '#fff'];
const seed = fc.nat(1000);
const time = uniformNumber(0, 500);

function toOklab(red, green, blue) {
  const { l, a, b } = convertRgbToOklab({ r: red / 255, g: green / 255, b: blue / 255 });
  return [l, a, b];
}

/** Returns a test of whether a pixel is within `tolerance` of `color` in Oklab. */
function createColorMatcher(color, tolerance) {
  const expected = toOklab(...parseStraightRgba(color).map((channel) => 255 * channel));
  return (...pixel) => Math.hypot(...toOklab(...pixel).map((value, axis) => value - expected[axis])) < tolerance;
}

test.each([
  ['four colours, wide', BRAND_COLORS, 64, 36],
  ['four colours, tall', BRAND_COLORS, 30, 64],
  ['nine colours', 'dusk', 64, 36],
])('mesh always shows every colour of its palette: %s', async (_, palette, width, height) => {
  await forAll(
    { seed, time },
    ({ seed, time }) => {
      const pixels = renderCpu(plasma({ style: 'mesh', palette, seed }), { width, height, time });
      for (const color of getPaletteColors(palette)) {
        expect(getPixelFraction(pixels, createColorMatcher(color, 0.07)), color).toBeGreaterThan(0.004);
      }
    },
    25,
  );
});

test.each([
  ['blue and yellow', ['#00f', '#ff0']],
  ['red and cyan', ['#f00', '#0ff']],
  ['red, green and blue', ['#f00', '#0f0', '#00f']],
])('mesh has no grey between %s', async (_, palette) => {
  // At the lightness of cyan, the most saturated blue in sRGB has a chroma of only 0.05.
  const isGrey = (...pixel) => Math.hypot(...toOklab(...pixel).slice(1)) < 0.04;
  await forAll(
    { seed, time },
    ({ seed, time }) => {
      const pixels = renderCpu(plasma({ style: 'mesh', palette, seed }), { width: 64, height: 36, time });
      expect(getPixelFraction(pixels, isGrey)).toBeLessThan(0.005);
    },
    15,
  );
});

test('mesh mixes lightness in Oklab', () => {
  const points = [
    { x: 0, color: '#000' },
    { x: 1, color: '#fff' },
  ];
  const pixels = renderCpu(plasma({ style: 'mesh', points, warp: 0, folds: 0 }), { width: 5, height: 1 });
  expect(getPixel(pixels, 5, 2, 0)).toEqual([99, 99, 99, 255]);
});

test('a mesh point has its colour at its position, at any time, scale and rotation', async () => {
  const points = [
    { x: 0.21, y: 0.31, color: '#f40' },
    { x: 0.81, y: 0.71, color: '#0af' },
  ];
  await forAll(
    { seed, time, scale: uniformNumber(0.7, 3), rotation: uniformNumber(-180, 180) },
    ({ time, ...options }) => {
      const pixels = renderCpu(plasma({ ...options, style: 'mesh', points }), { width: 50, height: 50, time });
      for (const { x, y, color } of points) {
        expect(getPixel(pixels, 50, Math.floor(50 * x), Math.floor(50 * y))).toSatisfy((pixel) =>
          createColorMatcher(color, 0.09)(...pixel),
        );
      }
    },
    20,
  );
});

test("a mesh point's area grows with its weight, and is empty at weight 0", () => {
  const [none, normal, large] = [0, 1, 4].map((weight) => {
    const points = [
      { x: 0.25, color: '#f00', weight },
      { x: 0.75, color: '#00f' },
    ];
    const pixels = renderCpu(plasma({ style: 'mesh', points }), { width: 60, height: 40 });
    return getPixelFraction(pixels, (red, _, blue) => red > blue);
  });
  expect(none).toBe(0);
  expect(normal).toBeGreaterThan(0.2);
  expect(large).toBeGreaterThan(normal + 0.15);
});

test.each([
  ['one colour', { palette: ['#369'], folds: 0 }, [51, 102, 153, 255]],
  ['a transparent colour', { palette: ['transparent'] }, [0, 0, 0, 0]],
  ['weights that are all 0', { points: [{ color: '#fff', weight: 0 }] }, [255, 255, 255, 255]],
])('mesh with %s is flat', (_, options, expected) => {
  expect(getPixel(renderCpu(plasma({ ...options, style: 'mesh' }), { width: 8, height: 8 }), 8, 1, 6)).toEqual(
    expected,
  );
});

test('mesh rejects more than 16 points', () => {
  expect(() => plasma({ style: 'mesh', points: new Array(17).fill({}) })).toThrow(/plasma\.points.*1 to 16/);
});

test.each([5, 12])('%i filaments cross a circle around the electrode', (threads) => {
  const layer = plasma({ style: 'filaments', palette: ['#000', '#fff'], threads, warp: 0, scale: 5 });
  const pixels = renderCpu(layer, { width: 200, height: 200 });
  const levels = Array.from({ length: 180 }, (_, index) => {
    const angle = (index * Math.PI) / 90;
    return getPixel(pixels, 200, Math.floor(100 + 70 * Math.cos(angle)), Math.floor(100 + 70 * Math.sin(angle)))[0];
  });
  const threshold = Math.min(...levels) + 40;
  expect(levels.filter((level, index) => level >= threshold && levels.at(index - 1) < threshold)).toHaveLength(threads);
});

test.each(STYLES)('the offset translates %s by fractions of the shorter side', (style) => {
  const size = { width: 60, height: 40, time: 3 };
  const crop = (pixels, left, top) =>
    Uint8ClampedArray.from(
      { length: 4 * 50 * 36 },
      (_, offset) => pixels[4 * ((top + Math.floor(offset / 200)) * 60 + left) + (offset % 200)],
    );
  const original = renderCpu(plasma({ style }), size);
  const translated = renderCpu(plasma({ style, offsetX: 0.25, offsetY: -0.1 }), size);
  expect(getMatchingPixelFraction(crop(translated, 10, 0), crop(original, 0, 4), 2)).toBeGreaterThan(0.97);
  expect(getMatchingPixelFraction(translated, original, 2)).toBeLessThan(0.5);
});

test.each(['mesh', 'filaments'])('%s is continuous across the end of a loop', (style) => {
  const renderAt = (time) => renderCpu({ layers: [plasma({ style })], duration: 7 }, { width: 48, height: 32, time });
  expect(getMeanDifference(renderAt(7 - 1e-4), renderAt(0))).toBeLessThan(0.1);
  expect(getMeanDifference(renderAt(2), renderAt(0))).toBeGreaterThan(1);
});
