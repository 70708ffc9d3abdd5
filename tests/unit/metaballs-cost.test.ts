import { expect, test } from 'vitest';
import { schema } from '../../src/effects/metaballs/schema.ts';
import { metaballs, pathShape, tween } from '../../src/index.ts';
import { validateScene } from '../../src/scene/validate.ts';

const repeat = (count, create) => Array.from({ length: count }, (_, index) => create(index));
const SQUARE = pathShape('M0 0H1V1H0Z');

test('100,000 flat balls define the cost unit', () => {
  expect(schema.estimateCost(metaballs({ count: 100_000 }))).toBeCloseTo(100, 6);
});

test.each([
  ['32 default layers', () => repeat(32, () => metaballs())],
  ['100,000 balls of the largest size', () => metaballs({ count: 100_000, size: 4 })],
  ['100,000 large glossy balls of power 16', () => metaballs({ count: 100_000, size: 4, power: 16, look: 'glossy' })],
  [
    '100,000 circles in typed arrays',
    () => metaballs({ sources: { x: new Float32Array(100_000), y: new Float32Array(100_000), radius: 0.002 } }),
  ],
  ['10,000 small stars', () => metaballs({ sources: repeat(10_000, () => ({ shape: 'star', radius: 0.004 })) })],
  ['100 cards', () => metaballs({ sources: repeat(100, () => ({ shape: 'box', width: 0.2, height: 0.2 })) })],
])('a scene of %s is accepted', (_name, createScene) => {
  expect(validateScene(createScene()).layers[0].effect).toBe('metaballs');
});

test.each([
  ['32 layers of 100,000 large balls', () => repeat(32, () => metaballs({ count: 100_000, size: 4 }))],
  [
    '5 layers whose count rises to 100,000',
    () => repeat(5, () => metaballs({ count: tween({ from: 0, to: 100_000, duration: 1 }) })),
  ],
  ['1,000 coincident bars', () => metaballs({ sources: repeat(1000, () => ({ shape: 'bar' })) })],
  [
    'stars that grow to cover the canvas',
    () =>
      metaballs({
        sources: repeat(100, () => ({ shape: 'star', radius: tween({ from: 0.001, to: 1, duration: 1 }) })),
      }),
  ],
  [
    'small boxes with a large charge',
    () => metaballs({ sources: repeat(200, () => ({ shape: 'box', width: 0.03, height: 0.03, charge: -1000 })) }),
  ],
  [
    'outlines that extend far beyond their view box',
    () =>
      metaballs({ sources: repeat(100, () => ({ shape: { ...SQUARE, viewBox: [0, 0, 0.001, 0.001] }, size: 0.001 })) }),
  ],
])('a scene of %s is rejected with the limit', (_name, createScene) => {
  expect(() => validateScene(createScene())).toThrow(/estimated cost is \d+, but the limit is 400/);
});
