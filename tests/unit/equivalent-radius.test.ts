import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Clock } from '../../src/animation/clock.ts';
import { getEquivalentRadius, MAX_EQUIVALENT_RADIUS_GRADIENT } from '../../src/effects/metaballs/equivalent-radius.ts';
import { SourceBufferBuilder } from '../../src/effects/metaballs/source-buffer-builder.ts';
import { metaballs } from '../../src/index.ts';
import { SdfSample } from '../../src/shapes/sdf-cpu.ts';
import { ShapeList } from '../../src/shapes/shape-list.ts';
import { forAll, uniformNumber } from '../support/property.ts';

/** The largest finite-difference gradient along rays from the centre of `source`, on a canvas of 100 pixels. */
function measureMaxGradient(source) {
  const builder = new SourceBufferBuilder(new ShapeList());
  builder.update({ params: metaballs({ sources: [source] }), clock: new Clock(0), width: 100, height: 100 });
  const sample = new SdfSample();
  const getRadius = (x, y) => getEquivalentRadius(sample, builder.shapes, 0, x, y).value;
  const step = 1e-4;
  let maxGradient = 0;
  for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 12) {
    for (let distance = 0.5; distance < 150; distance++) {
      const [x, y] = [distance * Math.cos(angle), distance * Math.sin(angle)];
      const gradientX = (getRadius(x + step, y) - getRadius(x - step, y)) / (2 * step);
      const gradientY = (getRadius(x, y + step) - getRadius(x, y - step)) / (2 * step);
      maxGradient = Math.max(maxGradient, Math.hypot(gradientX, gradientY));
    }
  }
  return maxGradient;
}

test('the gradient of the equivalent radius never exceeds its stated bound', async () => {
  const cases = { size: uniformNumber(0.05, 0.5), ratio: uniformNumber(0.01, 1), kind: fc.integer({ min: 0, max: 2 }) };
  await forAll(
    cases,
    ({ size, ratio, kind }) => {
      const source = [
        { shape: 'bar', length: 2 * size, radius: ratio * size },
        { shape: 'box', width: 2 * size, height: 2 * ratio * size },
        { shape: 'star', radius: size, inner: Math.max(ratio, 0.1) },
      ][kind];
      expect(measureMaxGradient(source)).toBeLessThanOrEqual(MAX_EQUIVALENT_RADIUS_GRADIENT);
    },
    30,
  );
});

test('a thin bar attains the bound on its axis', () => {
  expect(measureMaxGradient({ shape: 'bar', length: 1, radius: 0.001 })).toBeCloseTo(MAX_EQUIVALENT_RADIUS_GRADIENT, 1);
});
