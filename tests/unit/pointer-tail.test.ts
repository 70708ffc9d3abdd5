import { expect, test } from 'vitest';
import { Clock } from '../../src/animation/clock.ts';
import { FieldEvaluator } from '../../src/effects/metaballs/field-evaluator.ts';
import { SourceBufferBuilder } from '../../src/effects/metaballs/source-buffer-builder.ts';
import { metaballs } from '../../src/index.ts';
import { getCircles } from '../support/metaballs.ts';

const SIZE = { width: 1600, height: 1000 };
const REST_RADIUS = 65;

/** Returns a function that moves the pointer to `x` pixels on the middle row, with the scene's clock stopped. */
function createPointerDriver(options = {}) {
  const params = metaballs({ count: 0, ...options });
  const builder = new SourceBufferBuilder();
  return (time, x, request = { resetCount: 0 }) => {
    const pointer = { x: x / SIZE.width, y: 0.5, strength: 1, time };
    builder.update({ params, clock: new Clock(0), pointer, ...request, ...SIZE });
    return builder;
  };
}

/** The height of the region at or above the threshold, on each column of the canvas. */
function measureThicknesses(builder) {
  const evaluator = new FieldEvaluator(builder);
  return Array.from({ length: SIZE.width }, (_, x) => {
    let halfThickness = 0;
    for (evaluator.sampleAt(x, 500); evaluator.field >= 1; evaluator.sampleAt(x, 500 + halfThickness))
      halfThickness += 0.5;
    return 2 * halfThickness;
  });
}

test.each([
  [500, 60, 2],
  [3000, 30, 2],
  [20_000, 60, 2],
  [20_000, 144, 4],
  [3000, 60, 16],
])(
  'at %i px/s and %i frames per second, the tail of power %i is one region with no beads',
  (speed, frameRate, power) => {
    const movePointer = createPointerDriver({ power });
    let builder;
    for (let frame = 0; (frame * speed) / frameRate <= 1200; frame++)
      builder = movePointer(frame / frameRate, 200 + (frame * speed) / frameRate);
    const thicknesses = measureThicknesses(builder);
    const body = thicknesses.slice(thicknesses.findIndex(Boolean), thicknesses.findLastIndex(Boolean) + 1);
    const maxThickness = Math.max(...body);
    expect(body.length / maxThickness).toBeGreaterThan(speed > 1000 ? 2.5 : 1.05);
    // From the tip to the head, the thickness never falls far below its running maximum.
    let runningMax = 0;
    for (const thickness of body.slice(0, body.indexOf(maxThickness))) {
      runningMax = Math.max(runningMax, thickness);
      expect(thickness).toBeGreaterThan(0.7 * runningMax);
    }
  },
);

test('the tail overshoots a pointer that stops, and settles to the size of a pointer that never moved', () => {
  const movePointer = createPointerDriver();
  let maxOvershoot = 0;
  let builder;
  for (let frame = 0; frame <= 110; frame++) {
    builder = movePointer(frame / 60, Math.min(200 + 40 * frame, 1000));
    if (frame > 20) maxOvershoot = Math.max(maxOvershoot, ...getCircles(builder).map(([x]) => x - 1000));
  }
  const thicknesses = measureThicknesses(builder);
  expect(maxOvershoot).toBeGreaterThan(REST_RADIUS / 2);
  expect(Math.abs(Math.max(...thicknesses) - 2 * REST_RADIUS)).toBeLessThanOrEqual(1);
  expect(Math.abs(thicknesses.filter(Boolean).length - 2 * REST_RADIUS)).toBeLessThanOrEqual(1);
});

test('a repeated sample does not advance the tail', () => {
  const movePointer = createPointerDriver();
  movePointer(0, 200);
  const circles = getCircles(movePointer(0.016, 400));
  expect(circles.length).toBeGreaterThan(1);
  expect(getCircles(movePointer(0.016, 400))).toEqual(circles);
});

test.each([
  ['after a seek', { resetCount: 1 }],
  ['outside a player', {}],
])('%s the pointer is a single circle', (_name, request) => {
  const movePointer = createPointerDriver();
  movePointer(0, 200);
  movePointer(0.016, 400);
  expect(getCircles(movePointer(0.032, 600, request))).toEqual([[600, 500, REST_RADIUS]]);
});
