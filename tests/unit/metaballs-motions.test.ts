import { expect, test } from 'vitest';
import { Clock } from '../../src/animation/clock.ts';
import { FieldEvaluator } from '../../src/effects/metaballs/field-evaluator.ts';
import { SourceBufferBuilder } from '../../src/effects/metaballs/source-buffer-builder.ts';
import { metaballs } from '../../src/index.ts';
import { buildSources, getCircles } from '../support/metaballs.ts';

const FULL_HD = { width: 1920, height: 1080 };
const MOTIONS = ['drift', 'orbit', 'lava', 'drip', 'flame'];

/** The circles of `circles` that are visible and have no counterpart in `others`. */
function findUnmatchedCircles(circles, others, getTolerance) {
  return circles.filter(
    ([x, y, radius]) =>
      radius >= 6 &&
      !others.some((other) => Math.hypot(other[0] - x, other[1] - y, other[2] - radius) < getTolerance(y)),
  );
}

/** The full width of the region at or above the threshold, on the row `y` about the column `x`. */
function measureWidth(evaluator, x, y) {
  let halfWidth = 0;
  for (evaluator.sampleAt(x, y); evaluator.field >= 1 && halfWidth < 400; evaluator.sampleAt(x + halfWidth, y))
    halfWidth += 0.5;
  return 2 * halfWidth;
}

test.each(MOTIONS)('the circles of %s move and resize continuously', (motion) => {
  const layer = metaballs({ motion, count: 12 });
  const builder = new SourceBufferBuilder();
  const getTolerance = (y) => 6 + y / 250;
  let previous;
  for (let time = 0; time < 12; time += 1 / 240) {
    builder.update({ params: layer, clock: new Clock(time), ...FULL_HD });
    const current = getCircles(builder);
    previous ??= current;
    const unmatched = [
      ...findUnmatchedCircles(current, previous, getTolerance),
      ...findUnmatchedCircles(previous, current, getTolerance),
    ];
    expect(unmatched, `at ${time} s`).toEqual([]);
    previous = current;
  }
});

test.each(MOTIONS.flatMap((motion) => [2, 11].map((loopDuration) => [motion, loopDuration])))(
  '%s is continuous across the end of a loop of %i s',
  (motion, loopDuration) => {
    const [last, first] = [loopDuration - 1e-6, 0].map((time) =>
      getCircles(buildSources(metaballs({ motion, count: 30 }), { ...FULL_HD, time, loopDuration })),
    );
    expect(first.length).toBeGreaterThan(10);
    expect(findUnmatchedCircles(last, first, () => 0.05)).toEqual([]);
    expect(findUnmatchedCircles(first, last, () => 0.05)).toEqual([]);
  },
);

test('a drop hangs from a neck under half its width, and is taller than wide once it falls', () => {
  const layer = metaballs({ motion: 'drip', count: 3, size: 0.5 });
  let minNeckRatio = Infinity;
  let maxAspectRatio = 0;
  for (let time = 0; time < 9; time += 0.05) {
    const builder = buildSources(layer, { ...FULL_HD, time });
    const evaluator = new FieldEvaluator(builder);
    // The first source is the ceiling.
    const [x, y, radius] = getCircles(builder)[1];
    if (radius < 15 || y < 3 * radius) continue;
    const headWidth = measureWidth(evaluator, x, y);
    const widths = Array.from({ length: Math.floor(y) }, (_, offset) => measureWidth(evaluator, x, y - offset));
    const topOffset = widths.indexOf(0);
    if (topOffset < 0) minNeckRatio = Math.min(minNeckRatio, Math.min(...widths) / headWidth);
    else if (y > 600) maxAspectRatio = Math.max(maxAspectRatio, (topOffset + headWidth / 2) / headWidth);
  }
  expect(minNeckRatio).toBeLessThan(0.5);
  expect(maxAspectRatio).toBeGreaterThan(1.25);
});

test('moving circles follow the given sources, which do not move', () => {
  const layer = metaballs({ sources: [{ x: 0.1, y: 0.2 }], count: 3 });
  const [early, late] = [0, 5].map((time) => getCircles(buildSources(layer, { width: 200, height: 200, time })));
  expect(early).toHaveLength(4);
  expect(early[0]).toEqual([20, 40, 20]);
  expect(late[0]).toEqual(early[0]);
  expect(late[1]).not.toEqual(early[1]);
});
