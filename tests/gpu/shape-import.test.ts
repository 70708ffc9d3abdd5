import { expect, test } from 'vitest';
import { getRingBounds, getSignedArea } from '../../src/contours/ring.ts';
import { image, imageShape, loadImage, metaballs, textShape } from '../../src/index.ts';
import { renderGpu } from '../support/gpu.ts';
import { getIntersectionOverUnion, WHITE_ON_BLACK } from '../support/pixels.ts';

const SIZE = { width: 200, height: 200 };

/** A frame with a hole, off centre. */
const MARK = new Path2D('M60 50H150V130H60ZM80 70V110H130V70Z');
const DISC = new Path2D('M5 100a95 95 0 1 0 190 0a95 95 0 1 0-190 0');
const HALF_DISC = new Path2D('M5 100a95 95 0 1 0 190 0');
const TILE = new Path2D('M0 0H200V200H0Z');

/** Fills each path with its colour, or with a gradient between two colours. */
function paint(...fills) {
  const context = new OffscreenCanvas(200, 200).getContext('2d');
  for (const [path, color, endColor = color] of fills) {
    const gradient = context.createLinearGradient(0, 0, 200, 200);
    gradient.addColorStop(0, color);
    gradient.addColorStop(1, endColor);
    context.fillStyle = gradient;
    context.fill(path);
  }
  return context;
}

/** Compares `shape`, drawn over the whole canvas, with `path`. */
function getOverlap(shape, path) {
  const pixels = renderGpu(metaballs({ sources: [{ shape, size: 1 }], power: 16, ...WHITE_ON_BLACK }), SIZE);
  const { data } = paint([path, '#fff']).getImageData(0, 0, 200, 200);
  return getIntersectionOverUnion(
    200 * 200,
    (pixel) => pixels[4 * pixel] > 127,
    (pixel) => data[4 * pixel + 3] > 127,
  );
}

const LEFT_OF_MARK = new Path2D('M60 50H80V130H60Z');

test.each([
  [
    'black on white',
    undefined,
    [
      [TILE, '#fff'],
      [MARK, '#000'],
    ],
  ],
  [
    'white on a colour',
    undefined,
    [
      [TILE, '#d02020'],
      [MARK, '#fff'],
    ],
  ],
  [
    'colours of equal luminance',
    undefined,
    [
      [TILE, '#f00'],
      [MARK, '#009400'],
    ],
  ],
  [
    'black and pale yellow on white',
    undefined,
    [
      [TILE, '#fff'],
      [MARK, '#000'],
      [LEFT_OF_MARK, '#ffee70'],
    ],
  ],
  [
    'a gradient on white',
    undefined,
    [
      [TILE, '#fff'],
      [MARK, '#adf', '#006'],
    ],
  ],
  [
    'yellow on a disc on white',
    undefined,
    [
      [TILE, '#fff'],
      [DISC, '#036'],
      [MARK, '#fc0'],
    ],
  ],
  [
    'a mark on a transparent disc',
    'color',
    [
      [DISC, '#06c'],
      [MARK, '#fff'],
    ],
  ],
  [
    'a mark on a gradient disc',
    'color',
    [
      [DISC, '#fa3', '#60c'],
      [MARK, '#fff'],
    ],
  ],
  [
    'a mark on a two-tone disc',
    'color',
    [
      [DISC, '#69d'],
      [HALF_DISC, '#048'],
      [MARK, '#fff'],
    ],
  ],
  ['a logo with no plate', 'color', [[MARK, '#06c']]],
])('the figure of %s is the mark', async (_, from, fills) => {
  const shape = await imageShape(paint(...fills).canvas, { from, bounds: 'image' });
  expect(shape.rings).toHaveLength(2);
  expect(getOverlap(shape, MARK)).toBeGreaterThan(0.97);
});

test('the figure of a heavily compressed JPEG has no artefacts', async () => {
  const { canvas } = paint([TILE, '#fff'], [MARK, '#c22']);
  const shape = await imageShape(await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.4 }), { bounds: 'image' });
  expect(shape.rings).toHaveLength(2);
  expect(getOverlap(shape, MARK)).toBeGreaterThan(0.97);
});

test('an image with transparency is traced by alpha by default', async () => {
  const shape = await imageShape(paint([DISC, '#06c'], [MARK, '#fff']).canvas, { bounds: 'image' });
  expect(getOverlap(shape, DISC)).toBeGreaterThan(0.99);
});

test('pixel data keeps its transparent margins, and other sources are cropped to the figure', async () => {
  const context = paint([MARK, '#f00']);
  const { width, height, data } = context.getImageData(0, 0, 200, 200);
  expect(getOverlap(await imageShape({ width, height, data }), MARK)).toBeGreaterThan(0.99);
  expect(await imageShape({ width, height, data }, { bounds: 'figure' })).not.toHaveProperty('viewBox');
  expect(await imageShape(context.canvas)).not.toHaveProperty('viewBox');
});

test.each([
  [320, 180, { size: 1.4 }],
  [150, 300, { x: 0.4, y: 0.6, size: 0.9, rotation: 35 }],
])('at %i×%i with %j, an image layer and its outline coincide', async (width, height, placement) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="170"><path d="M150 20H280L200 110Z"/></svg>';
  const source = await loadImage(new Blob([svg], { type: 'image/svg+xml' }));
  const shape = await imageShape(source);
  const layers = [
    image({ source, ...placement }),
    metaballs({ sources: [{ shape, ...placement }], power: 16, background: 'transparent' }),
  ];
  const predicates = layers
    .map((layer) => renderGpu(layer, { width, height }))
    .map((pixels) => (pixel) => pixels[4 * pixel + 3] > 127);
  expect(getIntersectionOverUnion(width * height, ...predicates)).toBeGreaterThan(0.97);
});

test.each([
  ['one opaque colour', () => imageShape(paint([TILE, '#f00']).canvas), 'no transparent part and only one colour'],
  ['no alpha', () => imageShape(paint([TILE, '#fff'], [MARK, '#000']).canvas, { from: 'alpha' }), 'use from: "color"'],
  ['a bare plate', () => imageShape(paint([DISC, '#f00']).canvas, { from: 'color' }), 'has no mark'],
  ['no pixels drawn', () => imageShape(paint().canvas), 'nothing to fill'],
  ['too little data', () => imageShape({ width: 2, height: 2, data: [0] }), 'image.data.length must be 16'],
])('an image with %s is rejected', async (_, createShape, message) => {
  await expect(createShape()).rejects.toThrow(message);
});

function getAspectRatio({ rings }) {
  const { max } = getRingBounds(rings);
  return max[0] / max[1];
}

test('letterSpacing adds its length in em between letters', async () => {
  const context = Object.assign(paint(), { font: '800 1000px sans-serif' });
  const capHeight = context.measureText('H').actualBoundingBoxAscent / 1000;
  const [normal, spaced] = await Promise.all(
    [0, 0.5].map((letterSpacing) => textShape('HTH', { fontFamily: 'sans-serif', letterSpacing })),
  );
  expect((getAspectRatio(spaced) - getAspectRatio(normal)) * capHeight).toBeCloseTo(2 * 0.5, 1);
  expect(spaced.rings.map((ring) => Math.sign(getSignedArea(ring)))).toEqual([1, 1, 1]);
});

test.each(['سلام عليكم', 'e\u0301'])('letterSpacing does not split %s', async (text) => {
  expect(await textShape(text, { letterSpacing: 1 })).toEqual(await textShape(text));
});
