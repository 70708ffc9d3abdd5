import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getSignedArea } from '../../src/contours/ring.ts';
import { createRandomSequence } from '../../src/util/hash.ts';
import { toAssDrawing, toSvg, traceFunction, traceGrid } from '../../src/vector.ts';
import { forAll, uniformNumber } from '../support/property.ts';
import { findCrossings, getDistanceToRings, getSegments, getWindingNumber } from '../support/rings.ts';

const traceRows = (rows, level = 0.5, tolerance) =>
  traceGrid(rows.flat(), { width: rows[0].length, height: rows.length, level, tolerance }).rings;
const parseBitmap = (...rows) => rows.map((row) => [...row].map((character) => Number(character === '#')));
const rotateRows = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]).reverse());

test('crossings are interpolated, and a ring runs clockwise with no repeated point', () => {
  expect(
    traceRows(
      [
        [0, 0, 0],
        [0, 2, -2],
        [0, 0, 0],
      ],
      1,
    ),
  ).toEqual([[0.5, 1, 1, 0.5, 1.25, 1, 1, 1.5]]);
});

test('a grid that is all inside gives its boundary, and one all outside gives no ring', () => {
  expect(traceRows(parseBitmap('###', '###'))).toEqual([[0, 0, 2, 0, 2, 1, 0, 1]]);
  expect(traceRows(parseBitmap('...', '...'))).toEqual([]);
  expect(traceRows(parseBitmap('###'))).toEqual([]);
});

test('a saddle is resolved by the mean of its corners', () => {
  expect(
    [0.4, 0.5, 0.6].map(
      (level) =>
        traceRows(
          [
            [1, 0],
            [0, 1],
          ],
          level,
        ).length,
    ),
  ).toEqual([1, 1, 2]);
});

test('winding alternates with nesting depth', () => {
  const rows = Array.from({ length: 41 }, (_, y) =>
    Array.from({ length: 41 }, (_, x) => 1 - (Math.min(x, y, 40 - x, 40 - y) % 2)),
  );
  const areas = traceRows(rows).map(getSignedArea);
  expect(areas.map(Math.sign)).toEqual(Array.from({ length: 21 }, (_, depth) => (depth % 2 ? -1 : 1)));
});

const edgeCaseValue = fc.constantFrom(
  0,
  0,
  1,
  -1,
  0.3,
  -0.7,
  Infinity,
  -Infinity,
  Number.NaN,
  1.7e308,
  -1.7e308,
  5e-324,
  -5e-324,
);
const grids = fc
  .integer({ min: 2, max: 7 })
  .chain((width) =>
    fc.array(fc.array(edgeCaseValue, { minLength: width, maxLength: width }), { minLength: 2, maxLength: 6 }),
  );

test('any grid, at four rotations: finite rings that never cross, with every sample on its side or on a ring', async () => {
  await forAll(
    { grid: grids },
    ({ grid }) => {
      const areas = [];
      for (let rotation = 0, rows = grid; rotation < 4; rotation++, rows = rotateRows(rows)) {
        const rings = traceRows(rows, 0);
        const segments = getSegments(rings);
        expect(rings.filter((ring) => ring.length < 6)).toEqual([]);
        expect(rings.flat().filter((value) => !Number.isFinite(value))).toEqual([]);
        expect(segments.filter(([ax, ay, bx, by]) => ax === bx && ay === by)).toEqual([]);
        expect(findCrossings(segments)).toEqual([]);
        const misclassified = rows.flatMap((row, y) =>
          row.filter(
            (value, x) =>
              value !== 0 &&
              getDistanceToRings(segments, x, y) > 1e-12 &&
              getWindingNumber(segments, x, y) !== Number(value > 0),
          ),
        );
        expect(misclassified).toEqual([]);
        areas.push(rings.reduce((sum, ring) => sum + getSignedArea(ring), 0));
      }
      expect(Math.max(...areas) - Math.min(...areas)).toBeLessThan(1e-6);
    },
    600,
  );
});

test('simplifying keeps the tolerance, the rings, their nesting, and no ring crosses another', async () => {
  await forAll(
    { seed: fc.nat(), tolerance: uniformNumber(0.1, 4) },
    ({ seed, tolerance }) => {
      const random = createRandomSequence(seed);
      const rows = Array.from({ length: 14 }, () => Array.from({ length: 17 }, random));
      const [original, simplified] = [traceRows(rows), traceRows(rows, 0.5, tolerance)];
      const getNestingDepths = (rings) =>
        rings.map((ring, i) => getWindingNumber(getSegments(rings.toSpliced(i, 1)), ring[0], ring[1]));
      expect(simplified.map((ring) => Math.sign(getSignedArea(ring)))).toEqual(
        original.map((ring) => Math.sign(getSignedArea(ring))),
      );
      expect(getNestingDepths(simplified)).toEqual(getNestingDepths(original));
      expect(findCrossings(getSegments(simplified))).toEqual([]);
      expect(simplified.flat().length).toBeLessThan(original.flat().length);
      expect(
        Math.max(
          ...original.flatMap((ring, i) =>
            getSegments([ring]).map(([x, y]) => getDistanceToRings(getSegments([simplified[i]]), x, y)),
          ),
        ),
      ).toBeLessThanOrEqual(tolerance);
    },
    60,
  );
});

test('simplifying keeps corners', () => {
  const { rings } = traceFunction((x, y) => 30.5 - Math.abs(x - 50) - Math.abs(y - 40), {
    width: 100,
    height: 80,
    tolerance: 0.4,
  });
  expect(rings[0].length).toBeLessThanOrEqual(10);
  for (const [x, y] of [
    [19.5, 40],
    [80.5, 40],
    [50, 9.5],
    [50, 70.5],
  ])
    expect(getDistanceToRings(getSegments(rings), x, y)).toBeLessThan(1e-3);
});

test('the heart has its area of 3.66197', () => {
  const evaluateHeart = (x, y) => x ** 2 * y ** 3 - (x ** 2 + y ** 2 - 1) ** 3;
  const { rings } = traceFunction((x, y) => evaluateHeart((x - 150) / 100, (150 - y) / 100), {
    width: 300,
    height: 300,
    step: 2,
  });
  expect(rings.map((ring) => getSignedArea(ring) / 1e4)).toEqual([expect.closeTo(3.662, 2)]);
});

test('drawings have two decimals, and omit rings that round to zero area', () => {
  const rings = [
    [0.004, -0.001, 10.126, 0, 10.129, 0.001, 5, 7.5],
    [1, 1, 1.001, 1, 1, 1.001],
  ];
  expect(toAssDrawing({ rings })).toBe('m 0 0 l 10.13 0 5 7.5');
  expect(toSvg({ rings, width: 20, height: 10 })).toContain(
    'viewBox="0 0 20 10">\n  <path fill="#000000" d="M0 0L10.13 0 5 7.5Z"/>',
  );
});

test.each([
  ['too few values', () => traceGrid([1, 2, 3], { width: 2, height: 2 }), 'values.length must be 4'],
  [
    'a NaN level',
    () => traceGrid([1], { width: 1, height: 1, level: Number.NaN }),
    'options.level must be a finite number',
  ],
  ['too many samples', () => traceFunction(Math.hypot, { width: 1e5, height: 1e5 }), 'at most 134217728 samples'],
  [
    'a NaN coordinate',
    () => toAssDrawing({ rings: [[0, 0, 1, Number.NaN, 1, 1]] }),
    'outline.rings[0] must be pairs of finite numbers',
  ],
  ['markup as a coordinate', () => toSvg({ rings: [[0, 0, 1, '"/><script>', 1, 1]] }), 'outline.rings[0]'],
  ['no outline', () => toSvg(), 'outline.rings must be a list'],
])('input with %s is rejected', (_, call, message) => {
  expect(call).toThrow(message);
});
