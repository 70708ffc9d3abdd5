import { describe, expect, test } from 'vitest';
import { shapeSchema } from '../../src/shapes/schema.ts';
import { evaluateShapeSdf, SdfSample } from '../../src/shapes/sdf-cpu.ts';
import { getHalfExtents, ShapeList } from '../../src/shapes/shape-list.ts';
import { getSquaredSegmentDistance } from '../../src/util/geometry.ts';
import { createRandomSequence } from '../../src/util/hash.ts';
import { forAll, uniformNumber } from '../support/property.ts';

const UNIT = 100;
const SQUARE = { rings: [[0, 0, 10, 0, 10, 10, 0, 10]] };

const validateShape = (input: object) => shapeSchema({}).validate(input, 'shape');

function createSdf(input: object) {
  const shapes = new ShapeList();
  const sample = new SdfSample();
  shapes.set([validateShape(input)], UNIT);
  return (x: number, y: number) => {
    evaluateShapeSdf(sample, shapes, 0, x, y);
    return sample.value;
  };
}

test('the distance to a segment is measured to its interior, its endpoints, or its only point', () => {
  expect(getSquaredSegmentDistance(2, 3, 4, 0)).toBe(9);
  expect(getSquaredSegmentDistance(7, 4, 4, 0)).toBe(25);
  expect(getSquaredSegmentDistance(3, 4, 0, 0)).toBe(25);
});

describe('cornerRadius', () => {
  const box = { shape: 'box', width: 1, height: 0.4 };

  test('four radii apply clockwise from the top left', () => {
    const getDistance = createSdf({ ...box, cornerRadius: [0, 0.05, 0.1, 0.2] });
    expect(getDistance(-50, -20)).toBeCloseTo(0, 4);
    expect(getDistance(50, -20)).toBeCloseTo(5 * (Math.SQRT2 - 1), 4);
    expect(getDistance(50, 20)).toBeCloseTo(10 * (Math.SQRT2 - 1), 4);
    expect(getDistance(-50, 20)).toBeCloseTo(20 * (Math.SQRT2 - 1), 4);
  });

  test('overlapping radii shrink until the box is a capsule', () => {
    const getBoxDistance = createSdf({ ...box, cornerRadius: 5 });
    const getBarDistance = createSdf({ shape: 'bar', length: 0.6, radius: 0.2 });
    const getRandom = createRandomSequence(1);
    for (let i = 0; i < 200; i++) {
      const [x, y] = [200 * getRandom() - 100, 100 * getRandom() - 50];
      expect(getBoxDistance(x, y)).toBeCloseTo(getBarDistance(x, y), 3);
    }
  });

  test('one radius may be as large as the shorter side', () => {
    const getDistance = createSdf({ ...box, cornerRadius: [0.4, 0, 0, 0] });
    expect(getDistance(-10 - 40 * Math.cos(0.3), 20 - 40 * Math.sin(0.3))).toBeCloseTo(0, 4);
  });

  test('a list of two radii is rejected', () => {
    expect(() => validateShape({ ...box, cornerRadius: [0, 1] })).toThrow('shape.cornerRadius must be a list of 4');
  });
});

describe.each([
  { name: 'circle', shape: { radius: 0.3 } },
  { name: 'bar', shape: { shape: 'bar', length: 0.5, rotation: 30 } },
  { name: 'box', shape: { shape: 'box', width: 0.6, cornerRadius: 0.05, rotation: 10 } },
  { name: 'star', shape: { shape: 'star', radius: 0.4 } },
  { name: 'polygon', shape: { shape: 'polygon', radius: 0.4 } },
  { name: 'outline', shape: { shape: SQUARE, size: 0.5 } },
  { name: 'outline with a viewBox', shape: { shape: { ...SQUARE, viewBox: [0, 0, 30, 20] }, rotation: 70 } },
])('the stroke of a $name', ({ shape }) => {
  test('is centred on the boundary and lies within getHalfExtents', () => {
    const stroked = { ...shape, stroke: 0.1 };
    const [getFillDistance, getStrokeDistance] = [createSdf(shape), createSdf(stroked)];
    const [halfWidth, halfHeight] = getHalfExtents(validateShape(stroked), UNIT);
    const getRandom = createRandomSequence(2);
    for (let i = 0; i < 500; i++) {
      const [x, y] = [140 * getRandom() - 70, 140 * getRandom() - 70];
      expect(getStrokeDistance(x, y)).toBeCloseTo(Math.abs(getFillDistance(x, y)) - 5, 4);
      if (Math.abs(x) > halfWidth || Math.abs(y) > halfHeight) expect(getStrokeDistance(x, y)).toBeGreaterThan(-0.01);
    }
  });
});

describe('an outline', () => {
  test('is positioned and scaled by its viewBox', () => {
    const getDistance = createSdf({ shape: { ...SQUARE, viewBox: [-10, 0, 50, 20] }, size: 1 });
    expect(getDistance(-30, -10)).toBeCloseTo(0, 3);
    expect(getDistance(-10, -10)).toBeCloseTo(0, 3);
    expect(getDistance(-20, 0)).toBeCloseTo(0, 3);
  });

  test('rejects an empty viewBox', () => {
    expect(() => validateShape({ ...SQUARE, viewBox: [0, 0, 5, 0] })).toThrow('shape.shape.viewBox must be at least');
  });

  test('has the correct distance beyond its grid', () => {
    const getDistance = createSdf({ shape: SQUARE, size: 0.2 });
    expect(getDistance(200, 0)).toBeCloseTo(190, 0);
    expect(getDistance(-110, 110)).toBeCloseTo(100 * Math.SQRT2, 0);
  });
});

test('near the boundary of a curved outline, the distance is that to the nearest edge', () => {
  forAll(
    { lobeCount: uniformNumber(2, 9), amplitude: uniformNumber(0, 15), pointCount: uniformNumber(20, 600) },
    ({ lobeCount, amplitude, pointCount }) => {
      const points = Array.from({ length: pointCount }, (_, index) => {
        const angle = (2 * Math.PI * index) / pointCount;
        const radius = 30 + amplitude * Math.sin(lobeCount * angle);
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
      });
      const getDistance = createSdf({ shape: { rings: [points.flat()], viewBox: [-50, -50, 100, 100] }, size: 1 });
      const getRandom = createRandomSequence(3);
      for (let i = 0; i < 200; i++) {
        const [x, y] = points[i % points.length].map((coordinate) => coordinate + 0.6 * getRandom() - 0.3);
        const squaredDistances = points.map(([startX, startY], index) => {
          const [endX, endY] = points[(index + 1) % points.length];
          return getSquaredSegmentDistance(x - startX, y - startY, endX - startX, endY - startY);
        });
        expect(Math.abs(getDistance(x, y))).toBeCloseTo(Math.sqrt(Math.min(...squaredDistances)), 1);
      }
    },
    10,
  );
});
