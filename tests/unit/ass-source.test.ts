import { expect, test } from 'vitest';
import { getRingBounds, getSignedArea } from '../../src/contours/ring.ts';
import { metaballs } from '../../src/index.ts';
import { assSource, outline } from '../../src/vector.ts';

const VIDEO = { width: 640, height: 360 };
const BOX = 'm 0 0 l 200 0 200 100 0 100';
const STYLE = 'Style: Sign,Arial,48,&H00FFFFFF,&H00FFFFFF,&H00000000,&H00000000,0,0,0,0,50,100,0,0,1,0,0,5,10,10,10,1';

test.each([
  ['m 100 50 l 300 50 300 150 100 150', {}],
  ['M 100 50 L 300 50 L 300 150\r\nL 100 150 ', {}],
  ['m 1e2 50 b 150 50 250 50 300 50 l 300 150 100 150 c', {}],
  [String.raw`\clip(m 100 50 l 300 50 300 150 100 150)`, {}],
  [String.raw`\clip(100,50,300,150)`, {}],
  [String.raw`{\clip(2,m 200 100 l 600 100 600 300 200 300)}`, {}],
  [
    String.raw`Dialogue: 0,0:00:01.00,0:00:02.00,Sign,,0,0,0,,{\an7\pos(100,50)\fscx50\p2}m 0 0 l 800 0 800 200 0 200{\p0}`,
    {},
  ],
  [String.raw`{\pos(200,100)\p1}${BOX}`, { style: { alignment: 5 } }],
  [String.raw`{\pos(200,100)\p1}m 0 0 l 400 0 400 100 0 100`, { style: STYLE }],
  [
    `\ufeff${STYLE}\r\nDialogue: 0,0:00:01.00,0:00:02.00,Sign,,0,0,0,,{\\pos(200,100)\\p1}m 0 0 l 400 0\r\n400 100 0 100\r\n`,
    {},
  ],
  [String.raw`Dialogue: 0,0:00:01.00,0:00:02.00,Sign,,100,0,50,,{\an7\p1}${BOX}`, {}],
  [String.raw`{\an7\pos(100,50)\t(\fscx300)\p1}${BOX}`, {}],
  [String.raw`{\an7\move(0,0,200,100,0,1000)\p1}${BOX}`, { time: 0.5 }],
])('%j with %j is the box from (100, 50) to (300, 150)', (drawing, options) => {
  const { rings } = outline(metaballs({ sources: [assSource(drawing, { ...VIDEO, ...options })] }), VIDEO);
  const { min, max } = getRingBounds(rings);
  expect([...min, ...max]).toEqual([100, 50, 300, 150].map((value) => expect.closeTo(value, 1)));
  expect(getSignedArea(rings[0]) / 1000).toBeCloseTo(20, 1);
});

test('a closed B-spline is inside its control polygon', () => {
  const source = assSource('m 0 0 s 120 0 120 120 0 120 c', { width: 120, height: 120 });
  expect(source).toMatchObject({ size: expect.closeTo(11 / 12, 3), x: expect.closeTo(0.5, 3) });
});

test.each([
  ['Hello', {}, 'has "hello" in place of a command'],
  ['m 0 0 l 5', {}, 'needs numbers in groups of 2'],
  ['m 0 0 b 1 2 3 4', {}, 'groups of 6'],
  ['m 0 0 l NaN 0 5 5', {}, 'in place of a command or a number'],
  ['', {}, 'nothing to fill'],
  [String.raw`{\pos(320,180)\p1}${BOX}`, {}, String.raw`has no \an, so its position depends on its style`],
  [String.raw`{\an7\p1}${BOX}`, {}, String.raw`has no \pos, so its position depends on its style`],
  [String.raw`{\an7\pos(0,0)\rAlt\p1}${BOX}`, {}, String.raw`has \rAlt`],
  [String.raw`{\an7\pos(0,0)\p1}${BOX}{\p0}Shop`, {}, 'has the text "Shop"'],
  [
    String.raw`{\an7\pos(0,0)\fscx0\fscy0\t(\fscx100\fscy100)\p1}${BOX}`,
    {},
    'At options.time 0, the ASS drawing has nothing',
  ],
  [String.raw`{\an7\move(0,0,9,9)\p1}${BOX}`, { time: 1 }, 'needs the complete "Dialogue:" line'],
  [String.raw`{\an7\pos(0,0)\fry-80\fscx500\p1}${BOX}`, {}, 'behind the viewer'],
  [String.raw`{\an7\pos(0,0)\clip(300,0,400,50)\p1}${BOX}`, {}, 'nothing to fill'],
  [`Dialogue: 0,0:00:01.00,0:00:02.00,Sign,,0,0,0,Banner;5,{\\p1}${BOX}`, {}, 'scrolling effect'],
  [BOX, { style: 'Style: Sign,Arial' }, 'options.style must be a v4+ "Style:" line'],
])('%j with %j is rejected', (drawing, options, message) => {
  expect(() => assSource(drawing, { ...VIDEO, ...options })).toThrow(message);
});
