import { describe, expect, onTestFinished, test } from 'vitest';
import { blobs, createRenderer, fire, metaballs, plasma, presets, tween } from '../../src/index.ts';
import { renderGpu, trackGlObjects } from '../support/gpu.ts';
import { getMeanDifference } from '../support/pixels.ts';

const SIZE = { width: 128, height: 96 };
const FRAME_DURATION = 1 / 60;

const LAYERS = {
  waves: plasma(),
  smooth: plasma({ style: 'smooth' }),
  'classic plasma': plasma({ style: 'classic' }),
  flames: fire(),
  'flames on a moving shape': fire({ fuel: { shape: 'star' }, speed: tween({ from: 0.5, to: 1.5, duration: 0.5 }) }),
  'classic fire': fire({ style: 'classic' }),
  tongues: fire({ style: 'tongues' }),
  ...Object.fromEntries(
    ['drift', 'orbit', 'lava', 'drip', 'flame'].map((motion) => [
      motion,
      metaballs({ motion, count: 60, size: motion === 'drip' ? 2 : 1 }),
    ]),
  ),
  blobs: blobs(),
  reversed: metaballs({ speed: -2 }),
};

/** The mean difference between the frames at `time` and `time + interval`. */
function measureFrameDelta(scene, time, interval = FRAME_DURATION) {
  return getMeanDifference(
    ...[time, time + interval].map((sampleTime) => renderGpu(scene, { ...SIZE, time: sampleTime })),
  );
}

function sampleFrameDeltas(scene, span, count, from = 0) {
  return Array.from({ length: count }, (_, i) => measureFrameDelta(scene, from + (span * (i + 0.37)) / count));
}

const getMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe.each(Object.entries(LAYERS))('%s', (name, layer) => {
  test.each([0.7, 2.345, 11, 47.3])('loops in %f s, and is continuous at the loop boundary', (duration) => {
    const scene = { layers: [layer], duration };
    expect(measureFrameDelta(scene, 0.31, 3 * duration)).toBeLessThan(0.02);
    const otherDeltas = [
      ...sampleFrameDeltas(scene, duration, 5),
      measureFrameDelta(scene, FRAME_DURATION),
      measureFrameDelta(scene, -2 * FRAME_DURATION),
    ];
    expect(measureFrameDelta(scene, duration - FRAME_DURATION / 2)).toBeLessThan(1.5 * Math.max(...otherDeltas));
  });

  test('moves as smoothly a month into the clock as at its start', () => {
    const [early, late] = [1, 1 + 30 * 86400].map((from) => sampleFrameDeltas(layer, 6 * FRAME_DURATION, 6, from));
    expect(Math.max(...late) / Math.min(...late)).toBeLessThan(
      1.3 * Math.max(Math.max(...early) / Math.min(...early), 1.2),
    );
    expect(getMean(late)).toBeGreaterThan(getMean(early) / 4);
  });

  // Only classic plasma is retimed freely, and an animated speed has no single rate.
  if (/classic plasma|moving/.test(name)) return;
  test('keeps its rate in a loop', () => {
    const measureRate = (duration) =>
      getMean(
        [0, 1, 2].flatMap((seed) => sampleFrameDeltas({ layers: [{ ...layer, seed }], duration }, duration ?? 173, 8)),
      );
    // A drop's lifetime is rounded to a whole number of loops, which is a large error when that number is 1 or 2.
    const maxRatio = name === 'drip' ? 1.45 : 1.3;
    const unloopedRate = measureRate(undefined);
    for (const duration of [2, 5, 13])
      expect(Math.abs(Math.log(measureRate(duration) / unloopedRate)), `${duration} s`).toBeLessThan(
        Math.log(maxRatio),
      );
  });
});

test('an animated speed causes no discontinuity', () => {
  const layer = plasma({
    speed: {
      keys: [
        { time: 500, value: 1 },
        { time: 500, value: 3 },
      ],
    },
  });
  expect(measureFrameDelta(layer, 500 - FRAME_DURATION / 2)).toBeLessThan(
    measureFrameDelta(layer, 500 + FRAME_DURATION),
  );
});

test('ten minutes of the clock, with scene changes and resizes, leak no GL objects', () => {
  const objects = trackGlObjects();
  onTestFinished(objects.stop);
  const canvas = document.createElement('canvas');
  const renderer = createRenderer(canvas);
  const scenes = Object.values(presets);
  const counts = [0, 1, 2].map((round) => {
    for (const [i, scene] of scenes.entries()) {
      Object.assign(canvas, { width: 40 + 3 * i + round, height: 90 - i });
      renderer.render(scene, 200 * round + (200 * i) / scenes.length);
    }
    return objects.live.size;
  });
  expect(counts).toEqual([counts[0], counts[0], counts[0]]);
});
