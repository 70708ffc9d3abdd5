import { expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { FieldEvaluator } from '../../src/effects/metaballs/field-evaluator.ts';
import { metaballs, pathShape } from '../../src/index.ts';
import { buildSources } from '../support/metaballs.ts';
import { getPixel, getPixelFraction, WHITE_ON_BLACK } from '../support/pixels.ts';

const SIZE = { width: 200, height: 200 };

function sampleField(sources, x, y) {
  const evaluator = new FieldEvaluator(buildSources(metaballs({ sources }), SIZE));
  evaluator.sampleAt(x, y);
  return evaluator;
}

function measureArea(source) {
  const pixels = renderCpu(metaballs({ sources: [source], ...WHITE_ON_BLACK }), SIZE);
  return pixels.reduce((sum, value, offset) => sum + (offset % 4 ? 0 : value / 255), 0);
}

test('the field matches closed-form values', () => {
  expect(sampleField([{ radius: 0.1 }], 140, 100).field).toBeCloseTo(0.25, 6);
  expect(sampleField([{ radius: 0.1 }], 140, 100).gradientX).toBeCloseTo(-2 * (0.25 / 40), 6);
  expect(sampleField([{ radius: 0.1, power: 4, charge: 3 }], 140, 100).field).toBeCloseTo(3 / 16, 6);
  expect(sampleField([{ x: 0.25 }, { x: 0.75, charge: -2 }], 100, 100).field).toBeCloseTo(0.16 - 0.32, 6);
  expect(sampleField([{ shape: 'bar', y: 0, radius: 0.05, power: 3 }], -5000, 40).field).toBeCloseTo(1 / 64, 6);
  expect(sampleField([{ shape: 'box', width: 0.4, height: 0.2 }], 140, 120).field).toBeCloseTo(1, 6);
});

test.each([
  ['circle', { radius: 0.3 }, Math.PI * 60 ** 2],
  ['bar of infinite length', { shape: 'bar', radius: 0.05 }, 20 * 200],
  ['rotated bar', { shape: 'bar', radius: 0.1, length: 0.5, rotation: 40 }, 40 * 100 + Math.PI * 400],
  ['rotated box', { shape: 'box', width: 0.6, height: 0.3, rotation: 25 }, 120 * 60],
  ['triangle', { shape: 'polygon', sides: 3, radius: 0.4 }, 0.75 * Math.sqrt(3) * 80 ** 2],
  ['star', { shape: 'star', radius: 0.4, points: 6, inner: 0.5 }, 6 * 80 * 40 * Math.sin(Math.PI / 6)],
  [
    'path with a hole',
    { shape: pathShape('M0 0H9V9H0ZM3 3H6V6H3Z', { fillRule: 'evenodd' }), size: 0.6 },
    120 ** 2 - 40 ** 2,
  ],
  ['self-overlapping path', { shape: pathShape('M0 0H6V6H0ZM3 3H9V9H3Z'), size: 0.9 }, 63 * 20 ** 2],
  ['path of arcs', { shape: pathShape('M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0'), size: 0.8 }, Math.PI * 80 ** 2],
])('a lone %s has its exact area', (_name, source, area) => {
  expect(measureArea(source) / area).toBeCloseTo(1, 2);
});

test.each([
  ['box', { shape: 'box', width: 0.6, height: 0.6 }],
  ['path', { shape: pathShape('M0 0H1V1H0Z'), size: 0.6 }],
])('a lone square %s keeps its corner to the pixel', (_name, source) => {
  const pixels = renderCpu(metaballs({ sources: [source], ...WHITE_ON_BLACK }), SIZE);
  expect(getPixel(pixels, 200, 40, 40)[0]).toBeGreaterThan(250);
  expect(getPixel(pixels, 200, 39, 39)[0]).toBe(0);
});

test('two circles of radius r join when they are closer than 2√2·r', () => {
  const getMidpointValue = (gap) => {
    const sources = [-1, 1].map((side) => ({ x: 0.5 + (side * gap) / 2, radius: 0.1 }));
    return getPixel(renderCpu(metaballs({ sources, ...WHITE_ON_BLACK }), SIZE), 200, 100, 100)[0];
  };
  expect([getMidpointValue(0.275), getMidpointValue(0.29)]).toEqual([255, 0]);
});

test('opposite charges stay separate, each with its own fill and border', () => {
  const colors = { color: '#f00', negativeColor: '#00f', border: '#ff0', negativeBorder: '#0ff', background: '#000' };
  const sources = [
    { x: 0.35, radius: 0.2 },
    { x: 0.65, radius: 0.2, charge: -1 },
  ];
  const pixels = renderCpu(metaballs({ sources, lineWidth: 0.02, ...colors }), SIZE);
  const row = Array.from({ length: 200 }, (_, x) => getPixel(pixels, 200, x, 100).slice(0, 3));
  const solidColors = row
    .filter((color) => color.every((channel) => channel % 255 === 0))
    .map((color) => color.map((channel) => channel / 255).join(''));
  expect(solidColors.filter((color, i) => color !== solidColors[i - 1]).join(' ')).toBe(
    '000 110 100 110 000 011 001 011 000',
  );
});

test('colours blend in linear light where sources merge', () => {
  const evaluator = sampleField(
    [
      { x: 0.4, color: '#f00' },
      { x: 0.6, color: '#0f0' },
    ],
    100,
    100,
  );
  expect([...evaluator.blendColors()]).toEqual(
    [Math.SQRT1_2, Math.SQRT1_2, 0, 1].map((value) => expect.closeTo(value, 6)),
  );
});

test('the looks match closed-form values around a lone circle of radius 50', () => {
  const getRedAndGreen = (look, x) => {
    const layer = metaballs({
      look,
      sources: [{ x: 100.5 / 200, y: 100.5 / 200, radius: 0.25 }],
      lineWidth: 0.01,
      color: '#f00',
      background: '#000',
    });
    return getPixel(renderCpu(layer, SIZE), 200, 100 + x, 100).slice(0, 2);
  };
  expect([0, 47, 50, 53].map((x) => getRedAndGreen('outline', x)[0])).toEqual([0, 0, 255, 0]);
  expect([30, 35, 40, 55].map((x) => getRedAndGreen('contours', x)[0])).toEqual([255, 41, 255, 0]);
  // The field at 70 is 0.510, and its square 0.260.
  expect(Math.abs(getRedAndGreen('glow', 70)[0] - 255 * 0.26 * (0.3 + 0.42 * 0.26 ** 3))).toBeLessThan(1);
  expect(getRedAndGreen('glossy', -42)[1]).toBeGreaterThan(getRedAndGreen('glossy', 0)[1]);
});

test.each(['flat', 'outline', 'contours', 'glow'])('%s has no dark fringe over a transparent background', (look) => {
  const pixels = renderCpu(metaballs({ look, color: '#ff0', background: 'transparent' }), SIZE);
  expect(getPixelFraction(pixels, (_red, _green, _blue, alpha) => alpha > 8 && alpha < 250)).toBeGreaterThan(0.005);
  expect(getPixelFraction(pixels, (red, _green, _blue, alpha) => alpha > 8 && red < 250)).toBe(0);
});

test.each([
  ['', 'nothing to fill'],
  ['M0 0L5 5', 'nothing to fill'],
  ['<path d="M0 0"/>', 'not SVG path data'],
  ['M0 0L1', 'not SVG path data'],
])('the path %j is rejected', (path, message) => {
  expect(() => pathShape(path)).toThrow(message);
});
