import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatHex } from '../../src/color/hex.ts';
import { getRingBounds, getSignedArea } from '../../src/contours/ring.ts';
import { renderCpu } from '../../src/cpu.ts';
import { keyframes, metaballs, pathShape } from '../../src/index.ts';
import { exportAssScript, outline, toAssScript, toSvg } from '../../src/vector.ts';
import { COVERAGE, createExactField } from '../support/edge.ts';
import { forAll } from '../support/property.ts';
import { getDistanceToRings, getSegments, getWindingNumber } from '../support/rings.ts';

const getTotalArea = (rings) => rings.reduce((sum, ring) => sum + getSignedArea(ring), 0);

test.each([
  { count: 200 },
  { count: 2000 },
  { count: 9, power: 6 },
  { count: 30, sources: [{ charge: -3, radius: 0.15 }] },
])('the outline of %j is within a quarter of a pixel', (options) => {
  const layer = metaballs(options);
  const { rings, negativeRings } = outline(layer, { width: 1920, height: 1080, time: 2 });
  const field = createExactField(layer, 2, 1920, 1080);
  const isInterior = ([ax, ay, bx, by]) => !((ax === bx && ax % 1920 === 0) || (ay === by && ay % 1080 === 0));
  const inaccurateSegments = [rings, negativeRings].flatMap((chargeRings, isNegative) =>
    getSegments(chargeRings)
      .filter(isInterior)
      .filter(([ax, ay, bx, by]) => {
        const [x, y, scale] = [(ax + bx) / 2, (ay + by) / 2, 0.25 / Math.hypot(bx - ax, by - ay)];
        const [inner, outer] = [1, -1].map(
          (side) => (isNegative ? -1 : 1) * field(x - side * scale * (by - ay), y + side * scale * (bx - ax)),
        );
        return !(inner > 1 && outer < 1) && Math.abs(Math.abs(field(x, y)) - 1) > 0.005;
      }),
  );
  expect(rings.length).toBeGreaterThan(3);
  expect(inaccurateSegments).toEqual([]);
});

test('no small ball is missed', () => {
  const sources = Array.from({ length: 300 }, (_, i) => ({
    x: 0.01 + 0.049 * (i % 20),
    y: 0.03 + 0.0613 * Math.floor(i / 20),
    radius: (0.3 + (i % 7) / 5) / 1080,
  }));
  expect(outline(metaballs({ sources }), { width: 1920, height: 1080 }).rings).toHaveLength(300);
});

test('every shape and both charges enclose what the CPU fills', () => {
  const sources = [
    { shape: 'star', x: 0.2, y: 0.3 },
    { shape: 'box', x: 0.5, y: 0.3, rotation: 30, charge: -1 },
    { shape: 'polygon', x: 0.8, y: 0.3, power: 4 },
    { shape: 'bar', y: 1 },
    { shape: pathShape('M0 0H9V9H0ZM3 3V6H6V3Z'), y: 0.7, size: 0.3, charge: -1 },
  ];
  const layer = metaballs({ sources, ...COVERAGE });
  const { rings, negativeRings } = outline(layer, { width: 600, height: 400 });
  const pixels = renderCpu(layer, { width: 600, height: 400 });
  const getCoveredArea = (channel) =>
    pixels.reduce((sum, value, offset) => sum + (offset % 4 === channel ? value / 255 : 0), 0);
  expect(getTotalArea(rings) / getCoveredArea(0)).toBeCloseTo(1, 2);
  expect(getTotalArea(negativeRings) / getCoveredArea(2)).toBeCloseTo(1, 2);
  expect(negativeRings.map((ring) => Math.sign(getSignedArea(ring))).sort()).toEqual([-1, 1, 1]);
});

test('a single box keeps its corners, a full canvas gives its boundary, and no sources give no rings', () => {
  const size = { width: 400, height: 400 };
  const { rings } = outline(metaballs({ sources: [{ shape: 'box', width: 0.5013, height: 0.25 }] }), {
    ...size,
    tolerance: 0.5,
  });
  expect(rings[0].length).toBeLessThanOrEqual(10);
  expect(getDistanceToRings(getSegments(rings), 200 + 100.26, 250)).toBeLessThan(0.5);
  expect(outline(metaballs({ sources: [{ radius: 3 }] }), size).rings).toEqual([[0, 0, 400, 0, 400, 400, 0, 400]]);
  expect(outline(metaballs({ count: 0 }), size).rings).toEqual([]);
});

const VIDEO = { width: 640, height: 360, fps: 23.976, duration: 1 };
const getDialogueLines = (layer, options) =>
  toAssScript(layer, { ...VIDEO, ...options })
    .split('\n')
    .filter((line) => line.startsWith('Dialogue'));

test('frames that do not change share a line, from the start time and within the rectangle', () => {
  const x = keyframes([
    { time: 0.5, value: 0.25 },
    { time: 0.5, value: 0.75 },
  ]);
  const lines = getDialogueLines(metaballs({ sources: [{ shape: 'box', x, width: 0.5, height: 0.5 }] }), {
    start: 3600,
    rectangle: { x: 400, y: 200, width: 200, height: 100 },
  });
  // Frame 86314 is at 3600.0131 s, and a line starts half a frame before its own.
  expect(lines.map((line) => line.split(',').slice(1, 3).join())).toEqual([
    '0:59:59.99,1:00:00.49',
    '1:00:00.49,1:00:00.99',
  ]);
  const { min, max } = getRingBounds([
    lines[0]
      .split('}')[1]
      .match(/[\d.]+/g)
      .map(Number),
  ]);
  expect([...min, ...max]).toEqual([425, 225, 475, 275].map((value) => expect.closeTo(value, 1)));
});

test('each colour has a line that overrides the style, and a border is a line below its fill', () => {
  const sources = [{ x: 0.3 }, { x: 0.7, charge: -1 }];
  const lines = getDialogueLines(
    metaballs({ sources, color: '#102030', border: '#fff', negativeColor: '#ff000040', lineWidth: 0.01 }),
  );
  const overrides = String.raw`\an7\pos(0,0)\fscx100\fscy100\frz0\bord0\shad0\4a&HFF&`;
  expect(lines.map((line) => line.replace(/,.*\{(.*)\}.*/, ' $1'))).toEqual([
    String.raw`Dialogue: 0 ${overrides}\1c&HFFFFFF&\1a&H00&\p1`,
    String.raw`Dialogue: 1 ${overrides}\1c&H0000FF&\1a&HBF&\p1`,
    String.raw`Dialogue: 2 ${overrides}\1c&H302010&\1a&H00&\p1`,
  ]);
});

test('a frame rate above 100 and a mask are rejected', () => {
  expect(() => getDialogueLines(metaballs(), { fps: 120 })).toThrow('options.fps must be a number from 1 to 100');
  expect(() => outline(metaballs({ mask: { radius: 0.2 } }), { width: 9, height: 9 })).toThrow('The layer has a mask');
});

test('a still circle over 100,000 frames is one line', () => {
  const lines = getDialogueLines(metaballs({ sources: [{}] }), { fps: 100, duration: 1000 });
  expect(lines.map((line) => line.split(',').slice(1, 3).join())).toEqual(['0:00:00.00,0:16:40.00']);
});

test('exportAssScript gives the same script as toAssScript, and reports progress', async () => {
  const fractions = [];
  const options = { ...VIDEO, fps: 4 };
  const script = await exportAssScript(metaballs(), { ...options, onProgress: (fraction) => fractions.push(fraction) });
  expect(script).toBe(toAssScript(metaballs(), options));
  expect(fractions).toEqual([0.25, 0.5, 0.75, 1]);
});

test('exportAssScript lets a timer run and abort it', async () => {
  const promise = exportAssScript(metaballs(), { ...VIDEO, duration: 1000, signal: AbortSignal.timeout(10) });
  await expect(promise).rejects.toMatchObject({ name: 'TimeoutError' });
});

function getFills(layer) {
  const { paths } = outline(layer, { width: 600, height: 400 });
  return Object.fromEntries(paths.map(({ color, rings }) => [formatHex(color), rings.length]));
}

test('separate regions keep their colours, with their holes and islands', () => {
  const sources = [
    { x: 0.1, radius: 0.08, color: '#f00' },
    { shape: 'star', x: 0.3, color: '#0f0' },
    { shape: pathShape('M0 0H9V9H0ZM1 1V8H8V1Z'), x: 0.7, size: 0.6, color: '#00f' },
    { x: 0.7, radius: 0.05, color: '#ff0' },
    { x: 0.5, y: 1.3, radius: 0.4, color: '#0ff' },
  ];
  expect(getFills(metaballs({ sources, power: 4 }))).toEqual({
    ff0000ff: 1,
    '00ff00ff': 1,
    '0000ffff': 2,
    ffff00ff: 1,
    '00ffffff': 1,
  });
});

test('a merged region has the mean colour of its sources in linear light', () => {
  const sources = [
    { x: 0.45, color: '#f00' },
    { x: 0.55, color: '#00f' },
  ];
  expect(getFills(metaballs({ sources }))).toEqual({ b400b4ff: 1 });
});

test('the rings of each colour wind 0 or 1 times around any point, so every hole is with its region', async () => {
  await forAll(
    { seed: fc.nat(1000) },
    ({ seed }) => {
      const { paths } = outline(metaballs({ count: 60, size: 1.3, seed }), { width: 200, height: 200 });
      const windings = paths.flatMap(({ rings }) => {
        const segments = getSegments(rings);
        return Array.from({ length: 400 }, (_, i) =>
          getWindingNumber(segments, (i % 20) * 10 + 5, Math.floor(i / 20) * 10 + 5),
        );
      });
      expect([...new Set(windings)].sort()).toEqual([0, 1]);
    },
    20,
  );
});

test('contours are 12 strokes, a fifth of the radius apart around a single circle', () => {
  const { paths } = outline(metaballs({ sources: [{ radius: 0.2 }], look: 'contours' }), { width: 600, height: 600 });
  const radii = paths
    .filter((path) => path.strokeWidth)
    .flatMap(({ rings }) => rings.map((ring) => getRingBounds([ring]).longerSide / 2));
  expect(radii).toEqual(Array.from({ length: 12 }, (_, i) => expect.closeTo(24 * (i + 1), 0)));
});

test('an SVG with borders has no id that could collide in a page', () => {
  const svg = toSvg(outline(metaballs({ sources: [{}], color: '#f00', border: '#fff' }), { width: 99, height: 99 }));
  expect(svg.match(/<path fill="#\w+"/g)).toEqual(['<path fill="#ffffff"', '<path fill="#ff0000"']);
  expect(svg).not.toMatch(/\bid=|url\(/);
});
