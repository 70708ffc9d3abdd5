import { expect, test } from 'vitest';
import { DynamicResolutionController } from '../../src/player/dynamic-resolution.ts';

const REFRESH_INTERVAL_MS = 1000 / 60;

/** Simulates `seconds` on a 60 Hz display where a full-resolution frame costs `costMs`. Returns each frame's scale. */
function simulateFrames(controller, seconds, costMs, minIntervalMs = REFRESH_INTERVAL_MS) {
  const scales = [];
  for (let now = 0; now < 1000 * seconds;) {
    const refreshCount = Math.ceil((costMs * controller.scale ** 2) / REFRESH_INTERVAL_MS);
    const intervalMs = Math.max(minIntervalMs, REFRESH_INTERVAL_MS * refreshCount);
    controller.recordInterval(intervalMs);
    scales.push(controller.scale);
    now += intervalMs;
  }
  return scales;
}

const countChanges = (scales) => scales.filter((scale, index) => index > 0 && scale !== scales[index - 1]).length;

test('a fast device stays at full resolution despite isolated long frames', () => {
  const controller = new DynamicResolutionController(REFRESH_INTERVAL_MS);
  for (let second = 0; second < 20; second++) {
    controller.recordInterval(400);
    expect(new Set(simulateFrames(controller, 1, 5))).toEqual(new Set([1]));
  }
});

test('a slow device settles at the highest scale that sustains the rate, and recovers', () => {
  const controller = new DynamicResolutionController(REFRESH_INTERVAL_MS);
  expect(simulateFrames(controller, 3, 45).at(-1)).toBe(0.75 ** 2);
  simulateFrames(controller, 60, 45);
  const settled = simulateFrames(controller, 300, 45);
  expect(countChanges(settled)).toBeLessThanOrEqual(8);
  expect(settled.filter((scale) => scale === 0.75 ** 2).length / settled.length).toBeGreaterThan(0.99);
  expect(simulateFrames(controller, 100, 5).at(-1)).toBe(1);
});

test('full resolution is restored if a battery saver limits the frame rate', () => {
  const controller = new DynamicResolutionController(REFRESH_INTERVAL_MS);
  simulateFrames(controller, 6, 5, 2 * REFRESH_INTERVAL_MS);
  expect(new Set(simulateFrames(controller, 200, 5, 2 * REFRESH_INTERVAL_MS))).toEqual(new Set([1]));
});

test.each([
  [10, 1],
  [90, 0.75 ** 3],
  [5000, 0.75 ** 4],
])('a measured frame cost of %i ms starts at a scale of %f', (frameCostMs, scale) => {
  expect(new DynamicResolutionController(REFRESH_INTERVAL_MS, frameCostMs).scale).toBe(scale);
});
