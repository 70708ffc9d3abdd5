import { expect, test } from 'vitest';
import { Clock } from '../../src/animation/clock.ts';
import { FieldEvaluator } from '../../src/effects/metaballs/field-evaluator.ts';
import { getNormalLevels } from '../../src/effects/metaballs/normals/levels.ts';
import { createCpuNormalSolver } from '../../src/effects/metaballs/normals/solver-cpu.ts';
import { SourceBufferBuilder } from '../../src/effects/metaballs/source-buffer-builder.ts';
import { metaballs } from '../../src/index.ts';
import { ShapeList } from '../../src/shapes/shape-list.ts';
import { forAll, uniformNumber } from '../support/property.ts';

const SIZE = 200;

/** Returns a function from a position in pixels to the normal's x and y, with y up. */
function solveNormals(sources) {
  const frame = { params: metaballs({ sources }), clock: new Clock(0), width: SIZE, height: SIZE };
  const builder = new SourceBufferBuilder(new ShapeList());
  builder.update(frame);
  const levels = getNormalLevels(SIZE, SIZE);
  const grid = createCpuNormalSolver()(frame, new FieldEvaluator(builder), levels);
  const cell = new Float64Array(4);
  return (x, y) => {
    grid.sample(cell, x / levels[0].cellSize, grid.rowCount - y / levels[0].cellSize);
    return [cell[0], cell[1]];
  };
}

test('a circle is a hemisphere, at any position and size', () => {
  forAll(
    { x: uniformNumber(0.4, 0.6), y: uniformNumber(0.4, 0.6), radius: uniformNumber(0.08, 0.35) },
    (circle) => {
      const getNormal = solveNormals([circle]);
      for (let i = 0; i < 40; i++) {
        const [expectedX, expectedY] = [(i / 42) * Math.cos(2.4 * i), (i / 42) * Math.sin(2.4 * i)];
        const [x, y] = getNormal(
          SIZE * (circle.x + circle.radius * expectedX),
          SIZE * (circle.y - circle.radius * expectedY),
        );
        expect(Math.hypot(x - expectedX, y - expectedY)).toBeLessThan(0.07);
      }
    },
    15,
  );
});

test('a stroke is a half cylinder, with no crease along its axis', () => {
  const getNormal = solveNormals([{ shape: 'box', width: 0.2, height: 3 }]);
  for (let offset = -18; offset <= 18; offset++)
    expect(Math.abs(getNormal(100 + offset, 100)[0] - offset / 20)).toBeLessThan(0.06);
});

test('a source inside another makes no bump', () => {
  const getNormal = solveNormals([{ radius: 0.35 }, { x: 0.62, radius: 0.04 }]);
  for (let x = 40; x < 160; x++) {
    const step = getNormal(x + 1, 100)[0] - getNormal(x, 100)[0];
    expect(step).toBeGreaterThan(0.006);
    expect(step).toBeLessThan(0.02);
  }
});

test('the normals do not jump when a drop joins a shape', () => {
  let previous: number[] | undefined;
  // The drop moves a quarter of a pixel per step, from separate to overlapping.
  for (let dropX = 160; dropX > 120; dropX -= 0.25) {
    const getNormal = solveNormals([
      { shape: 'box', x: 0.35, width: 0.2, height: 0.6 },
      { x: dropX / SIZE, radius: 0.1 },
    ]);
    const normals = [getNormal(80, 100), getNormal(dropX - 10, 100), getNormal(dropX, 90)].flat();
    for (const [index, value] of previous?.entries() ?? []) expect(Math.abs(normals[index] - value)).toBeLessThan(0.05);
    previous = normals;
  }
});

test.each([
  [{}, 'glossy'],
  [{ count: 501 }, 'flat'],
  [{ sources: [{}], count: 5 }, 'flat'],
])('the default look of %j is %s', (options, expected) => {
  expect(metaballs(options).look).toBe(expected);
});
