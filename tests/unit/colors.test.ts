import { expect, test } from 'vitest';
import { parseColor } from '../../src/color/css.ts';
import { COLOR_VALUES } from '../support/colors.ts';

test.each(COLOR_VALUES)('%j, in any letter case', (text, bytes) => {
  expect(parseColor(` ${text.toUpperCase()} `)?.map((channel) => Math.round(255 * channel))).toEqual(bytes);
});

test('a colour outside sRGB is clipped', () => {
  expect(parseColor('color(display-p3 0 1 0)')).toEqual([0, 1, 0, 1]);
});
