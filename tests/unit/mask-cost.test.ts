import { expect, test } from 'vitest';
import { normalizeScene } from '../../src/files/scene.ts';

const POINT_COUNT = 10_000;

function createDetailedOutline(aspectRatio) {
  const angles = Array.from({ length: POINT_COUNT }, (_, index) => (2 * Math.PI * index) / POINT_COUNT);
  return { rings: [angles.flatMap((angle) => [aspectRatio * Math.cos(angle), Math.sin(angle)])] };
}

test('a mask of 16 distinct outlines of 10,000 points exceeds the scene limit', () => {
  const mask = Array.from({ length: 16 }, (_, index) => createDetailedOutline(1 + index));
  expect(() => normalizeScene({ effect: 'plasma', mask })).toThrow(/estimated cost is \d+, but the limit is 400/);
});

test('a mask that repeats one outline of 10,000 points 16 times is accepted', () => {
  const mask = Array(16).fill({ shape: createDetailedOutline(1) });
  expect(normalizeScene({ effect: 'plasma', mask }).layers[0].mask).toHaveLength(16);
});
