import { expect, test } from 'vitest';
import { requiresComputedStyle } from '../../src/color/css.ts';
// The query keeps the "browser" field of package.json from substituting the browser's parser.
import { parseChannels as parseInNode } from '../../src/color/parse.ts?node';
import { parseChannels as parseInBrowser } from '../../src/color/parse-browser.ts';

const RGB_SPACES = [
  'srgb',
  'srgb-linear',
  'display-p3',
  'a98-rgb',
  'prophoto-rgb',
  'rec2020',
  'display-p3-linear',
].filter((space) => CSS.supports('color', `color(${space} 0 0 0)`));

const COLORS = [
  ...[...RGB_SPACES, 'xyz', 'xyz-d50', 'xyz-d65'].flatMap((space) => [
    `color(${space} 0.3 0.35 0.4)`,
    `color( ${space} 30% 35% 40% / 50% )`,
    `color(${space} 0.3 none 0.4 / none)`,
  ]),
  ...`#abc;#abcd;#a1b2c3;#a1b2c3d4;teal;transparent;rgb(1,2,3);rgba(1,2,3);rgb(1,2,3,.5);rgba(10%,20%,30%,40%);
    rgb(1 2 3);rgba(1 2 3 / .5);rgb(10% 20 3e1);rgb(300 -5 +7 / 2);rgb(none 9 9);rgb(1.5 2.4 3.6);
    hsl(200,50%,40%);hsla(200,50%,40%,.3);hsl(200deg 50 40);hsl(.6turn 50% 40%);hsl(3rad 50% 40%);hsl(250grad 50% 40%);
    hsl(-100 50% 40%);hsl(none 50% 40%);hsl(200 -10% 40%);hsl(200,150%,40%);hsl(200 50% 140%);
    hwb(200 10% 20%);hwb(200 10 20 / 30%);hwb(200 70% 60%);hwb(1turn none none);
    lab(50 20 -30);lab(50% 20% -30%);lab(150 0 0);lab(-5 0 0);lab(50 none 9);lch(50 30 200);lch(50% 20% .5turn);lch(50 -9 9);
    oklab(.6 .05 -.1);oklab(60% 10% -20% / .5);oklab(2 0 0);oklch(.6 .1 200);oklch(60% 25% 3rad);oklch(.6 -.1 20);
    oklch(.6 .1 none);oklch(.7 .3 150)`.split(/;\s*/),
];

const INVALID_COLORS = `abc;ff0000;#12345;#ggg;blurple;rgb(1 2);rgb(1,2 3);rgb(1 2 3 4);rgb(1%,2,3);rgb(1px 2 3);
  rgb(none,2,3);hsl(1,2,3);hsl(10% 20% 30%);hwb(1,2%,3%);lab(1,2,3);oklch(.5 .1 10%);color(srgb 1 1);color(cmyk 1 1 1);
  color(--hsv 1 1 1);color(--oklab 1 1 1);rgb(1 2 3) x`.split(/;\s*/);

const toBytes = (channels) => channels?.map((channel) => 255 * Math.min(Math.max(channel || 0, 0), 1));

test('the two parsers are different modules', () => {
  expect(parseInNode).not.toBe(parseInBrowser);
});

test.each(COLORS)('Node parses %s as the browser does', (text) => {
  const expected = toBytes(parseInBrowser(text));
  expect(expected).toHaveLength(4);
  expect(toBytes(parseInNode(text))).toEqual(expected.map((byte) => expect.closeTo(byte, -0.35)));
});

test.each(INVALID_COLORS)('both parsers reject %s', (text) => {
  expect(parseInBrowser(text)).toBeUndefined();
  expect(parseInNode(text)).toBeUndefined();
});

test.each(['rgb(min(1, 2) 2 3)', 'oklch(0.5 0.1 calc(9 * 2))', 'contrast-color(red)', 'rgb(from red r g b)'])(
  '%s is left for mount to resolve',
  (text) => expect(requiresComputedStyle(text)).toBe(true),
);
