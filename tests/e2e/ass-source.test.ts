import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { metaballs } from '../../src/index.ts';
import { assSource } from '../../src/vector.ts';
import { getIntersectionOverUnion, WHITE_ON_BLACK } from '../support/pixels.ts';
import { decodeFrames } from '../support/programs.ts';
import { project } from '../support/site.ts';

const VIDEO = { width: 480, height: 270 };

/** Asymmetric, away from the origin, and with control points outside the curve. */
const DRAWING = 'm 20 10 l 140 10 b 190 30 190 60 140 50 l 70 50 70 90 20 90';

const STYLES = [
  'Style: Plain,Arial,48,&H00FFFFFF,&H00FFFFFF,&H00000000,&H00000000,0,0,0,0,100,100,0,0,1,0,0,5,30,70,40,1',
  'Style: Skewed,Arial,48,&H00FFFFFF,&H00FFFFFF,&H00000000,&H00000000,0,0,0,0,80,130,0,20,1,0,0,3,30,70,40,1',
];

const integer = (min, max) => fc.integer({ min, max });
const decimal = (min, max) => integer(100 * min, 100 * max).map((value) => value / 100);
const randomTags = fc
  .tuple(
    integer(1, 9),
    integer(70, 130),
    integer(70, 130),
    integer(-180, 180),
    decimal(-0.5, 0.5),
    decimal(-0.5, 0.5),
    integer(-30, 30),
    integer(-30, 30),
  )
  .map((values) =>
    ['an', 'fscx', 'fscy', 'frz', 'fax', 'fay', 'frx', 'fry'].map((name, i) => `\\${name}${values[i]}`).join(''),
  );

/** Each case is a style, the tags before the drawing, the text after them, and the time within the line. */
const CASES = [
  ...[1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((alignment) => [[`\\an${alignment}\\pos(240,135)`], [`\\an${alignment}`]]),
  ...(await fc.sample(randomTags, { seed: 1, numRuns: 12 })).map((tags) => [`\\pos(240,135)${tags}`]),
  [String.raw`\pos(240,135)`],
  [String.raw`\pos(300,180)`, { style: 'Skewed' }],
  ['', { style: 'Skewed' }],
  [String.raw`\a6\an1\pos(240,60)\pos(0,0)`],
  [String.raw`\pos(240,135)\fscx50\fscx120\fr30\org(100,100)\alpha&H00&`],
  [String.raw`\pos(240,135)\fscx50\fax1\rSkewed`],
  [String.raw`\pos(240,135)\fscx50\frz40\fscx\frz`, { style: 'Skewed' }],
  [String.raw`\pos(240,135)\pbo30\fax0.4`],
  [String.raw`\an2\pos(240,135)\pbo-30`],
  [String.raw`\pos(240,135)\t(\fscx300)`],
  [String.raw`\pos(240,135)\t(\fscx200\frz40)`, { time: 0.5 }],
  [String.raw`\pos(240,135)\t(100,900,2,\fscy200\clip(200,0,400,200))\fax0.2`, { time: 0.5 }],
  [String.raw`\move(100,100,300,160)`, { time: 0.5 }],
  [String.raw`\pos(240,135)\clip(200,110,300,170)`],
  [String.raw`\pos(240,135)\iclip(200,110,300,170)`],
  [String.raw`\pos(240,135)\clip(m 150 90 l 330 100 200 200)\clip(0,0,280,270)`],
  [String.raw`\pos(240,135)\iclip(2,m 400 180 l 660 200 400 400)`],
  [String.raw`\pos(240,135)`, { drawing: `${DRAWING}{\\fscx50\\fscy150}${DRAWING}` }],
  [String.raw`\pos(240,135)`, { drawing: 'm 0 0 s 150 0 150 120 0 120 c m -90 0 l -20 0 -20 60 n 0 0 l -90 90 c' }],
].map(([tags, { style = 'Plain', drawing = DRAWING, time = 0 } = {}], index) => {
  const [start, end] = [index, index + 1].map((seconds) => new Date(1000 * seconds).toISOString().slice(12, 22));
  return { index, tags, style, time, line: `Dialogue: 0,${start},${end},${style},,0,0,0,,{${tags}\\p1}${drawing}` };
});

/** Two frames for each line: at its start, and half a second later. */
let frames;

beforeAll(() => {
  const header = `[Script Info]\nScriptType: v4.00+\nPlayResX: ${VIDEO.width}\nPlayResY: ${VIDEO.height}\n[V4+ Styles]`;
  const format = '[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text';
  writeFileSync(
    join(project, 'sources.ass'),
    [header, ...STYLES, format, ...CASES.map(({ line }) => line), ''].join('\n'),
  );
  const source = `color=black:size=${VIDEO.width}x${VIDEO.height}:rate=2,format=rgb24,ass=sources.ass`;
  frames = decodeFrames(
    ['-f', 'lavfi', '-i', source, '-frames:v', String(2 * CASES.length)],
    VIDEO.width,
    VIDEO.height,
    project,
  );
});

test.each(CASES)('$tags in the style $style at $time s is where libass renders it', ({ index, time, line }) => {
  const source = assSource([...STYLES, line].join('\n'), { ...VIDEO, time });
  const actual = renderCpu(metaballs({ sources: [source], power: 16, ...WHITE_ON_BLACK }), VIDEO);
  const expected = frames[2 * (index + time)];
  const overlap = getIntersectionOverUnion(
    VIDEO.width * VIDEO.height,
    (pixel) => actual[4 * pixel] > 127,
    (pixel) => expected[4 * pixel] > 127,
  );
  expect(overlap).toBeGreaterThan(0.98);
});
