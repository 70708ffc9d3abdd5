import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPalette } from '../../src/files.ts';

const readParts = (...parts) => readPalette(new Blob(parts));
const COLORS = ['#000000', '#ff8000', '#0a141e'];

const TEXTS = {
  GIMP: 'GIMP Palette\nName: Three\nColumns: 3\n# a comment\n#\n  0   0   0 #000000\n255 128   0 1st orange\n 10  20  30\n',
  JASC: 'JASC-PAL\n0100\n3\n0 0 0\n255 128 0\n10 20 30\n',
  hex: '000000\nff8000\n0a141e\n',
  'Paint.NET': '; paint.net Palette File\n; aarrggbb\nff000000\nffff8000\nff0a141e\n',
  'hex on one line': '000000 ff8000 0a141e\n',
  'CSS functions': 'rgb(0,0,0)\nrgb(255 128 0)\nrgba(10, 20, 30, 1)\n',
  CSV: 'index,r,g,b\n0,0,0,0\n1,255,128,0\n2,10,20,30\n',
  Fractint: '0 0 0 black\n255 128 0 2 of them\n10 20 30\nMade for a test, with prose\nat the end.\n',
};

const encodeUtf16 = (text) =>
  new Uint8Array(Uint16Array.from(`\ufeff${text}`, (letter) => letter.charCodeAt(0)).buffer);

const VARIANTS = {
  unchanged: (text) => text,
  'with a BOM': (text) => `\ufeff${text}`,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with CR': (text) => text.replaceAll('\n', '\r'),
  'with tabs': (text) => text.replaceAll(/(?<=\d) +/g, '\t'),
  'in upper case': (text) => text.toUpperCase(),
  'in lower case': (text) => text.toLowerCase(),
  'with blank lines': (text) => `\n${text.replaceAll('\n', '\n \n')}`,
  'with a leading #': (text) => text.replaceAll(/^(?=[\da-f]{6})/gm, '#'),
  'with a title': (text) => `My colours\n${text}`,
  'with no final line terminator': (text) => text.trimEnd(),
  'in UTF-16': encodeUtf16,
  'padded to the length of an ACT file': (text) => text.padEnd(768, '\n'),
};

describe.each(Object.entries(TEXTS))('%s', (_, text) => {
  test.each(Object.entries(VARIANTS))('%s', async (_name, applyVariant) => {
    expect(await readParts(applyVariant(text))).toEqual(COLORS);
  });
});

test.each([
  ['GIMP Palette\nChannels: RGBA\n1 2 3 128 mist', ['#01020380']],
  ['GIMP Palette\n1 2 3 128 is a name', ['#010203']],
  ['JASC-PAL\n0100\n2\n1 2 3 128\n1 2 3 255', ['#01020380', '#010203']],
  ['#01020380', ['#01020380']],
  ['80010203', ['#01020380']],
  ['#f80, #010203, #040506', ['#ff8800', '#010203', '#040506']],
  ['264653 2a9d8f e9c46a', ['#264653', '#2a9d8f', '#e9c46a']],
  ['#264653;#2a9d8f;#e9c46a', ['#264653', '#2a9d8f', '#e9c46a']],
  ['264653-2a9d8f-e9c46a', ['#264653', '#2a9d8f', '#e9c46a']],
  ['[\n  "#264653",\n  "#2a9d8f"\n]', ['#264653', '#2a9d8f']],
  ['#264653 charcoal #2a9d8f Persian green', ['#264653', '#2a9d8f']],
  ['264653 old facade\n2a9d8f red500 ; was #ff0000', ['#264653', '#2a9d8f']],
  ['; Paint.NET\nff264653 ; ff2a9d8f', ['#264653']],
  ['rgb(255,0,0)\n#0000ff', ['#ff0000', '#0000ff']],
  ['#f008\n#0000ff', ['#ff000088', '#0000ff']],
  ['hsl(120 100% 20%), #00f', ['#006600', '#0000ff']],
  ['index,r,g,b\n0,255,0,0\n1,0,0,255', ['#ff0000', '#0000ff']],
  ['Name;Blue;Green;Red;Alpha\n"a; b";1;2;3;128', ['#03020180']],
  ['r,g,b,a\n1,2,3,0.5\n1,2,3,1', ['#01020380', '#010203']],
  ['name,hex\n"red, dark",#800000\n,\nnavy,000080', ['#800000', '#000080']],
  ['255;0;0\n0;0;255', ['#ff0000', '#0000ff']],
  ['Sunset, by Anna\n1 2 3', ['#010203']],
  ['2\n1 2 3\n4 5 6', ['#010203', '#040506']],
  ['9 9 9 0\n8 8 8 1\n7 7 7 2', ['#090909', '#080808', '#070707']],
])('the text %j has the colours %j', async (text, colors) => {
  expect(await readParts(text)).toEqual(colors);
});

test('300 rows of RGB are 300 colours', async () => {
  expect(await readParts('1 2 3\n'.repeat(300))).toHaveLength(300);
});

test('a Fractint map ends after 256 rows', async () => {
  expect(await readPalette(new File(['1 2 3\n'.repeat(300)], 'long.map'))).toHaveLength(256);
  expect(await readParts(`${'1 2 3\n'.repeat(256)}999 999 999`)).toHaveLength(256);
});

const createRiffParts = (count) => [
  'RIFF',
  Uint8Array.of(28, 0, 0, 0),
  'PAL data',
  Uint8Array.of(16, 0, 0, 0, 0, 3, count, 0, 0, 0, 0, 1, 255, 128, 0, 4, 10, 20, 30, 0),
];
const createColorTable = (...first) => new Uint8Array(768).map((_, offset) => first[offset] ?? 0);
const ACT = createColorTable(0, 0, 0, 255, 128, 0, 10, 20, 30);

test('RIFF, ACT and VGA files are parsed', async () => {
  expect(await readParts(...createRiffParts(3))).toEqual(COLORS);
  expect(await readParts(ACT, Uint8Array.of(0, 3, 255, 255))).toEqual(COLORS);
  expect(await readParts(ACT, Uint8Array.of(0, 2, 0, 1))).toEqual(['#000000', '#ff800000']);
  expect(await readParts(ACT)).toEqual([...COLORS, ...new Array(253).fill('#000000')]);
  expect((await readParts(createColorTable(63, 21, 42)))[0]).toBe('#ff55aa');
  expect((await readParts(new Uint8Array(768).fill(0x70)))[255]).toBe('#707070');
});

test.each([
  ['JASC-PAL\n0100\n\n3\n1 2 3\n', 'Line 4 declares 3 colours, but the file has 1'],
  ['GIMP Palette\n1 2 3\n1 256 3', 'Line 3 has 256, which is outside the range 0 to 255'],
  ['GIMP Palette\n-1 2 3', 'Line 2 has -1'],
  ['GIMP Palette\n1 2', 'Line 2 does not have 3 integer channels'],
  ['1 2 3\n4 five 6\n7 8 9', 'Line 2 does not have 3 integer channels'],
  ['1 2 3\n#ff0000', 'Line 2 does not have 3 integer channels'],
  ['0.5 0.25 1', 'Line 1 does not have 3 integer channels'],
  ['ff0000\nff00zz', 'Line 2 does not start with a hex colour'],
  ['264653 2a9d8g e9c46a', 'Line 1 has "2a9d8g", which is not a valid colour'],
  ['#264653;#2a9d8;#e9c46a', 'Line 1 has "#2a9d8", which is not a valid colour'],
  ['rgb(255,0)\n#0000ff', 'Line 1 has "rgb(255,0)", which is not a valid colour'],
  ['ff00zz\nff0000', 'Line 1 is ambiguous'],
  ['f00\n0000ff', 'Line 1 is ambiguous'],
  ['red\n#0000ff', 'Line 1 is ambiguous'],
  ['primary: #ff0000\n#0000ff', 'Line 1 is ambiguous'],
  ['year,a,b\n10,20,30\n11,25,31', 'Line 1 is a header with no columns named r, g and b'],
  ['h s l\n10 20 30', 'Line 1 is a header with no columns named r, g and b'],
  ['0,255,0,0\n1,0,0,255', 'Line 1 has more than 3 numbers'],
  ['r,g,b\n0,255,0,0', "Line 2 has more than the header's 3 fields"],
  ['Dear reader,\nthis is a letter.', 'Line 1 is not the start of a known palette format'],
  ['GIMP Palette\n', 'no colours'],
  ['', 'no colours'],
])('the text %j is rejected with "%s"', async (text, message) => {
  await expect(readParts(text)).rejects.toThrow(message);
});

test.each([
  ['8,193 colours', ['ff0000\n'.repeat(8193)], 'the limit for a palette is 8192'],
  ['a truncated RIFF palette', createRiffParts(4), 'declares 4 colours but contains 3'],
  ['a WAVE file', ['RIFF\0\0\0\0WAVEfmt '], 'RIFF form type is not "PAL "'],
  ['an ACT count of 257', [ACT, Uint8Array.of(1, 1, 0, 0)], 'declares 257 colours'],
  ['a truncated ACT file', [ACT.subarray(0, 700)], 'not a palette: its 700 bytes'],
  ['over 32 MB', [new Uint8Array(2 ** 25 + 1)], 'the limit for a palette is 33554432'],
])('a file with %s is rejected', async (_, parts, message) => {
  await expect(readParts(...parts)).rejects.toThrow(message);
});

test('a list of colours is read whole, for any separator and prefix', async () => {
  const digits = fc.array(
    fc.nat(0xffffff).map((value) => value.toString(16).padStart(6, '0')),
    { minLength: 1 },
  );
  const separator = fc.constantFrom(' ', ',', ', ', ';', '; ', '\t', '|', '\n');
  const property = fc.asyncProperty(digits, separator, fc.constantFrom('', '#', '0x'), async (list, joiner, prefix) => {
    expect(await readParts(list.map((color) => prefix + color).join(joiner))).toEqual(list.map((color) => `#${color}`));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('arbitrary bytes give colours or a descriptive error', async () => {
  const start = fc.constantFrom('', 'RIFF\0\0\0\0PAL ', 'JASC-PAL\n', 'GIMP Palette\n', 'BM', '1 2 3\n');
  const property = fc.asyncProperty(
    start,
    fc.oneof(fc.uint8Array({ maxLength: 60 }), fc.string()),
    async (...parts) => {
      expect(String(await readParts(...parts).catch((error) => error.message))).toMatch(
        /^(?:#[\da-f]{6}|The |Line \d)/,
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
