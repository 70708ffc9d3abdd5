import { expect, test } from 'vitest';
import { findMinLevel, raiseCodecLevel } from '../../src/export/codec-level.ts';

test.each([
  ['avc1.640028', 1920, 1080, 30, 'avc1.640028', 'avc'],
  ['avc1.640028', 1920, 1080, 60, 'avc1.64002a', 'avc'],
  ['avc1.42401f', 1280, 720, 60, 'avc1.424020', 'avc'],
  ['avc1.640033', 3840, 2160, 60, 'avc1.640034', 'avc'],
  ['avc1.640032', 1920, 1080, 24, 'avc1.640032', 'avc'],
  ['hvc1.1.6.L120.B0', 1920, 1080, 60, 'hvc1.1.6.L123.B0', 'hevc'],
  ['vp09.00.40.08', 1920, 1080, 60, 'vp09.00.41.08', 'vp9'],
  ['av01.0.08M.08', 1920, 1080, 60, 'av01.0.09M.08', 'av1'],
  ['vp8', 1920, 1080, 60, 'vp8', 'vp8'],
])('%s at %i×%i and %i fps becomes %s', (codecString, width, height, frameRate, expected, codec) => {
  expect(raiseCodecLevel(codec, codecString, { width, height, frameRate })).toBe(expected);
});

test('no H.264 level allows 8K at 240 fps', () => {
  expect(findMinLevel('avc', { width: 7680, height: 4320, frameRate: 240 })).toBeUndefined();
});
