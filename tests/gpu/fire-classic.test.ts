import { expect, test } from 'vitest';
import { fire } from '../../src/index.ts';
import { getFlashingAreaFraction } from '../support/flashes.ts';
import { measureAgreement, renderGpu } from '../support/gpu.ts';
import { getMeanDifference } from '../support/pixels.ts';

const SIZE = { width: 384, height: 216 };

function renderFrames(layer, frameCount, startTime = 7.3) {
  return Array.from({ length: frameCount }, (_, index) => renderGpu(layer, { ...SIZE, time: startTime + index / 60 }));
}

test.each(['classic', 'tongues'])('the default of %s stays under the flash limit', (style) => {
  // A fifth of 1920×1080, and of WCAG's 341×256 region.
  expect(getFlashingAreaFraction(renderFrames(fire({ style }), 61), SIZE.width, 68, 51)).toBeLessThan(0.25);
});

test('the default of classic changes by a similar amount on every frame', () => {
  const frames = renderFrames(fire({ style: 'classic' }), 13);
  const differences = frames.slice(1).map((frame, index) => getMeanDifference(frame, frames[index]));
  expect(Math.min(...differences)).toBeGreaterThan(0.7 * Math.max(...differences));
});

test('classic at speed 1 shows exactly 60 steps per second', () => {
  const renderStep = (step) => renderGpu(fire({ style: 'classic', speed: 1 }), { ...SIZE, time: step / 60 });
  expect(getMeanDifference(renderStep(123), renderStep(123.9))).toBe(0);
  expect(getMeanDifference(renderStep(123), renderStep(124))).toBeGreaterThan(0.5);
  expect(getMeanDifference(renderStep(123), renderGpu(fire({ style: 'classic' }), { ...SIZE, time: 123 / 12 }))).toBe(
    0,
  );
});

test.each([false, true])('classic between two steps equals the CPU reference, with crisp: %s', (crisp) => {
  expect(measureAgreement(fire({ style: 'classic', crisp, cellSize: 3 }), { ...SIZE, time: 2.03 }, 0)).toBe(1);
});
