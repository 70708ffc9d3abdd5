import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { fire, keyframes, metaballs, plasma, tween, valueAt } from '../../src/index.ts';
import { getLayerTimeline } from '../../src/scene/timeline.ts';
import { getPixel } from '../support/pixels.ts';
import { forAll, uniformNumber } from '../support/property.ts';

const createTrack = (...pairs) => keyframes(pairs.map(([time, value, easing]) => ({ time, value, easing })));

test('progress is clamped, and interpolates either way', () => {
  expect([1, 3, 6, 8].map((time) => valueAt(tween({ from: 0, to: 1, start: 2, duration: 4 }), time))).toEqual([
    0, 0.25, 1, 1,
  ]);
  expect(valueAt(tween({ from: 10, to: 2, duration: 4 }), 1)).toBe(8);
  expect(valueAt(tween({ from: [0, 8], to: [4, 0], duration: 4 }), 1)).toEqual([1, 6]);
  expect(valueAt(tween({ from: 'black', to: '#ff0066', duration: 2 }), 1)).toBe('rgb(127.5 0 51 / 1)');
  expect(valueAt(tween({ from: 'transparent', to: 'red', duration: 2 }), 1)).toBe('rgb(255 0 0 / 0.5)');
});

test.each([
  ['linear', 0.25],
  ['easeIn', 0.0625],
  ['easeOut', 0.4375],
  ['easeInOut', 0.125],
  ['cubic-bezier(0.25, 0.1, 0.25, 1)', 0.40851],
])('%s at progress 0.25', (easing, value) => {
  expect(valueAt(tween({ from: 0, to: 1, duration: 4, easing }), 1)).toBeCloseTo(value, 5);
});

test('keys hold at the ends, may come in any order, and jump where two share a time', () => {
  expect([0, 1.5, 9].map((time) => valueAt(createTrack([3, 90], [1, 30]), time))).toEqual([30, 45, 90]);
  expect([0.5, 1, 1.5].map((time) => valueAt(createTrack([0, 0], [1, 2], [1, 10], [2, 20]), time))).toEqual([
    1, 10, 15,
  ]);
  expect([0.5, 1.5].map((time) => valueAt(createTrack([0, 0, 'easeIn'], [1, 1], [2, 0]), time))).toEqual([0.25, 0.5]);
});

test.each(
  [
    [() => tween({ from: 0, to: 1, duration: 0 }), 'tween.duration must be a number above 0, not 0'],
    [() => tween({ from: 0, to: 1, duration: -1 }), 'tween.duration'],
    [() => tween({ from: 0, to: 'red', duration: 1 }), 'tween.to must be a number'],
    [() => createTrack(), 'keyframes.keys must be a list of 1 to 1000'],
    [() => createTrack([0, 1, 'bounce']), 'keys[0].easing must be "linear"'],
    [() => createTrack([0, 1, 'cubic-bezier(2, 0, 1, 1)']), 'keys[0].easing'],
    [() => createTrack([Number.NaN, 1]), 'keys[0].time'],
    [
      () => plasma({ opacity: createTrack([0, 0], [1, 2]) }),
      'plasma.opacity.keys[1].value must be a number from 0 to 1',
    ],
    [() => plasma({ style: createTrack([0, 1]) }), 'plasma.style must be one of'],
  ].map(([call, message]) => [message, call]),
)('an invalid track throws %s', (message, call) => {
  expect(call).toThrow(message);
});

test('a track renders as its value does, at any depth in a layer', () => {
  const request = { width: 40, height: 30, time: 1 };
  const createTween = (from, to) => tween({ from, to, duration: 2 });
  const pairs = [
    [
      plasma({ rotation: createTween(0, 90), palette: ['red', createTween('#000', '#0000c8')] }),
      plasma({ rotation: 45, palette: ['red', '#000064'] }),
    ],
    [
      metaballs({
        count: createTween(2, 9),
        sources: [{ x: createTween(0, 0.5), color: createTween('#000', '#c80000') }],
      }),
      metaballs({ count: 6, sources: [{ x: 0.25, color: '#640000' }] }),
    ],
    [fire({ style: 'classic', margin: createTween(0, 8) }), fire({ style: 'classic', margin: 4 })],
  ];
  for (const [animated, constant] of pairs) expect(renderCpu(animated, request)).toEqual(renderCpu(constant, request));
});

test('an easing that overshoots stays within what the parameter allows', () => {
  const opacity = tween({ from: 0, to: 1, duration: 1, easing: 'cubic-bezier(0.5, 3, 0.5, 3)' });
  expect(valueAt(opacity, 0.5)).toBeGreaterThan(2);
  expect(getLayerTimeline(plasma({ opacity })).evaluateParams(0.5).opacity).toBe(1);
});

test('the clock is the integral of speed', async () => {
  const getElapsed = (speed, time) => getLayerTimeline(plasma({ speed })).evaluateClock(time).elapsed;
  expect(getElapsed(tween({ from: 1, to: 3, start: 1, duration: 2 }), 5)).toBeCloseTo(1 + 4 + 6, 9);
  expect(getElapsed(tween({ from: 0, to: 3, duration: 1, easing: 'easeIn' }), 1)).toBeCloseTo(1, 9);
  const key = fc.tuple(
    fc.integer({ min: -3, max: 6 }),
    uniformNumber(-5, 5),
    fc.constantFrom('linear', 'easeInOut', 'cubic-bezier(.9,0,.1,1)'),
  );
  await forAll(
    { pairs: fc.array(key, { minLength: 1, maxLength: 6 }), time: fc.integer({ min: -16, max: 28 }) },
    ({ pairs, time }) => {
      const step =
        getElapsed(createTrack(...pairs), time / 4 + 0.001) - getElapsed(createTrack(...pairs), time / 4 - 0.001);
      expect(Math.abs(step)).toBeLessThan(0.0105);
    },
  );
});

test.each([
  ['normal', [(102 + 204) / 2, 64, 64]],
  ['add', [102 + 102, 128, 64]],
  ['screen', [102 + 102 * 0.6, 128, 64]],
  ['multiply', [51 + 51 * 0.8, 64, 0]],
])('%s at half opacity matches its formula', (blend, expected) => {
  const createSolid = (background, options) => metaballs({ sources: [], background, ...options });
  const pixels = renderCpu([createSolid('rgb(102 128 0)'), createSolid('rgb(204 0 128)', { blend, opacity: 0.5 })], {
    width: 1,
    height: 1,
  });
  for (const [channel, value] of expected.entries())
    expect(Math.abs(getPixel(pixels, 1, 0, 0)[channel] - value)).toBeLessThan(1);
});
