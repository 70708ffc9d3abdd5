import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFlameFrame } from '../../src/effects/fire/flame-frame.ts';
import { FlameSimulation } from '../../src/effects/fire/flame-simulation.ts';
import { schema } from '../../src/effects/fire/schema.ts';
import { ShapeGeometry } from '../../src/effects/fire/shape-geometry.ts';
import { fire, tween } from '../../src/index.ts';
import { evaluateLayer } from '../../src/scene/evaluate.ts';
import { forAll, uniformNumber } from '../support/property.ts';

const withTween = (value) =>
  fc.oneof(
    value,
    fc.record({ from: value, to: value, duration: fc.constant(4) }).map((keys) => tween(keys)),
  );
const length = withTween(uniformNumber(0, 1).map((fraction) => 10 * fraction ** 4));
const position = withTween(uniformNumber(-0.5, 1.5));
const shape = fc.oneof(
  fc.record({ shape: fc.constantFrom('circle', 'star', 'bar'), x: position, y: position, radius: length }),
  fc.record({ shape: fc.constant('box'), x: position, y: position, width: length, height: length }),
);
const options = fc.record({
  fuel: fc.oneof(
    fc.constant('bottom'),
    fc.array(shape, { maxLength: 3 }),
    fc.array(shape, { minLength: 64, maxLength: 64 }),
  ),
  height: withTween(uniformNumber(0, 1).map((fraction) => 0.02 * 100 ** fraction)),
  wind: withTween(uniformNumber(-1, 1)),
});

/** Schedules the first frame of `layer` without rendering it. */
function getReplaySteps(layer, request) {
  const steps = [];
  const frame = createFlameFrame(evaluateLayer(layer, {}, { time: 2, ...request }), new ShapeGeometry());
  new FlameSimulation().advance(frame, (step) => steps.push(step));
  return steps;
}

test('a replay computes at most 150,000 cells per unit of estimated cost, at 640×360', async () => {
  await forAll({ options }, ({ options }) => {
    const layer = fire(options);
    const steps = getReplaySteps(layer, { width: 640, height: 360 });
    const cellCount = steps.reduce((sum, { grid, rowCount }) => sum + grid.width * rowCount, 0);
    expect(cellCount / schema.estimateCost(layer)).toBeLessThan(150_000);
  });
});

test('on a canvas of any size, the grid fits the smallest texture limit and all uniforms are finite', async () => {
  const side = fc.constantFrom(1, 7, 360, 1080, 8192);
  const pointer = fc.constantFrom(undefined, { x: 0.3, y: 0.3, strength: 1 });
  await forAll(
    { options, width: side, height: side, pointer },
    ({ options, ...request }) => {
      const steps = getReplaySteps(fire(options), request);
      expect(steps.length).toBeLessThan(150);
      for (const { grid, uniforms } of steps.slice(-1)) {
        expect(Math.min(grid.width, grid.height)).toBeGreaterThanOrEqual(3);
        expect(Math.max(grid.width, grid.height)).toBeLessThanOrEqual(2048);
        expect(
          Object.values(uniforms)
            .flat()
            .filter((value) => !Number.isFinite(value)),
        ).toEqual([]);
      }
    },
    300,
  );
});
