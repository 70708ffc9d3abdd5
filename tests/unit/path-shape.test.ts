import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { clipRings } from '../../src/contours/clip.ts';
import { traceIntersection } from '../../src/contours/fill.ts';
import { countIntersections } from '../../src/contours/intersections.ts';
import { getRingBounds, getSignedArea } from '../../src/contours/ring.ts';
import { pathShape } from '../../src/index.ts';
import { forAll, uniformNumber } from '../support/property.ts';
import { getDistanceToRings, getSegments, getWindingNumber } from '../support/rings.ts';

const getArea = ({ rings }) => Math.abs(rings.reduce((sum, ring) => sum + getSignedArea(ring), 0));

test.each([
  ['an arc of zero length', 'M0 0H10a5 5 0 0 0 0 0V10H0Z'],
  ['a large arc of zero length', 'M0 0H10A5 5 0 1 1 10 0V10H0Z'],
  ['an arc whose ends differ by rounding', 'M0 0h.1h.2A5 5 0 1 1 .3 0H10V10H0Z'],
  ['an arc with a zero radius', 'M0 0H10a0 5 0 0 0 0 10H0Z'],
  ['an arc with a huge radius', 'M0 0H10a1e30 1e30 0 0 0 0 10H0Z'],
  ['curves of zero length', 'M0 0H10c0 0 0 0 0 0q0 0 0 0t0 0s0 0 0 0V10H0Z'],
  ['repeated moves and closes', 'M50 50M0 0H10V10H0ZZz'],
  ['a distant subpath of zero area', 'M0 0H10V10H0ZM90 90h5h5zM70 70l0 0 0 0z'],
  ['leading zeros and extra commas', 'M00,00,H010\fV10,H0Z'],
])('a square with %s is a square', (_, path) => {
  const shape = pathShape(path);
  expect(getRingBounds(shape.rings).max).toEqual([1000, 1000]);
  expect(getArea(shape)).toBeCloseTo(1e6, 0);
});

test.each([
  ['negative radii', 'M0 0a-5-5 0 0 1 10 0Z', 'M0 0a5 5 0 0 1 10 0Z'],
  ['radii that are too small', 'M0 0a1 1 0 0 1 10 0Z', 'M0 0a5 5 0 0 1 10 0Z'],
  ['unseparated flags', 'M0 0a5 5 0 0010 0 5 5 0 00-10 0', 'M0 0a5 5 0 0 0 10 0a5 5 0 0 0 -10 0'],
  ['S after a straight C', 'M0 0C2 0 4 0 9 0S9 9 0 9Z', 'M0 0C2 0 4 0 9 0C14 0 9 9 0 9Z'],
  ['T after a straight Q', 'M0 0Q4 0 9 0T0 9Z', 'M0 0Q4 0 9 0Q14 0 0 9Z'],
])('a path with %s equals its explicit form', (_, path, explicitPath) => {
  expect(getArea(pathShape(path)) / getArea(pathShape(explicitPath))).toBeCloseTo(1, 4);
});

test.each([
  ['M0 0H1e999V1Z', 'outside the range of a 32-bit float'],
  ['M0 0H9V9Z 1 1', 'Z takes no arguments'],
  ['M0 0h5h5', 'nothing to fill'],
])('the path %j is rejected with "%s"', (path, message) => {
  expect(() => pathShape(path)).toThrow(message);
});

test.each([300, 1200, 10_000])('%i overlapping arcs become one ring with no intersections', (arcCount) => {
  const shape = pathShape(`M0 0${'a9 9 0 1 1 1 0'.repeat(arcCount)}`);
  expect(shape.rings).toHaveLength(1);
  expect(countIntersections(shape.rings, 1)).toBe(0);
  const scale = 1000 / (arcCount + 17);
  expect(getArea(shape) / scale ** 2 / (18 * (arcCount - 1) + Math.PI * 81)).toBeCloseTo(1, 1);
});

const coordinate = uniformNumber(0, 100);
const polygon = fc
  .array(fc.tuple(coordinate, coordinate), { minLength: 5, maxLength: 9 })
  .map((points) => points.flat());
const PROBES = Array.from({ length: 200 }, (_, i) => [(i * 61.8034) % 100, i / 2 + 0.13]);

test('clipping keeps the winding numbers inside the rectangle, and leaves none outside', async () => {
  await forAll({ ring: polygon }, ({ ring }) => {
    const [original, clipped] = [[ring], clipRings([ring], [20.1, 30.1, 70.1, 90.1])].map(getSegments);
    const isInside = (x, y) => x > 20.1 && x < 70.1 && y > 30.1 && y < 90.1;
    expect(PROBES.map(([x, y]) => getWindingNumber(clipped, x, y))).toEqual(
      PROBES.map(([x, y]) => (isInside(x, y) ? getWindingNumber(original, x, y) : 0)),
    );
  });
});

test('a traced intersection contains the points that both regions contain', async () => {
  await forAll(
    { first: polygon, second: polygon, isInverted: fc.boolean() },
    ({ first, second, isInverted }) => {
      const { rings } = traceIntersection([
        { rings: [first], fillRule: 'nonzero' },
        { rings: [second], fillRule: 'evenodd', isInverted },
      ]);
      const [firstEdges, secondEdges, edges] = [[first], [second], rings].map(getSegments);
      const probes = PROBES.filter(([x, y]) => getDistanceToRings([...firstEdges, ...secondEdges], x, y) > 0.1);
      expect(probes.map(([x, y]) => getWindingNumber(edges, x, y) === 1)).toEqual(
        probes.map(
          ([x, y]) =>
            getWindingNumber(firstEdges, x, y) !== 0 && (getWindingNumber(secondEdges, x, y) % 2 === 0) === isInverted,
        ),
      );
    },
    6,
  );
});
