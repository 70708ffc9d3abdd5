import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { parseScene, stringifyScene } from '../../src/files.ts';
import { blur, fire, group, image, metaballs, plasma, presets, tween } from '../../src/index.ts';
import { createImage } from '../support/images.ts';
import { getMatchingPixelFraction } from '../support/pixels.ts';
import { forAll } from '../support/property.ts';

const VERSION_1 = readFileSync('tests/fixtures/scene-1.json', 'utf8');

const WITH_IMAGE = stringifyScene(image({ source: createImage(2, 2, (x, y) => [x, y, 3, 4]) }));

test('a file of version 1 opens whole, and keeps the composition that it was saved with', () => {
  const scene = parseScene(VERSION_1);
  const { duration, layers } = JSON.parse(VERSION_1);
  expect(JSON.parse(stringifyScene(scene))).toMatchObject({ duration, layers });
  const saved = decode(readFileSync('tests/fixtures/scene-1.png')).data;
  const pixels = renderCpu(scene, { width: 160, height: 90, time: 3 });
  // The plasma behind the shapes is exact. Shapes keep their position and colour, but their shading may change.
  expect(getMatchingPixelFraction(pixels, saved, 2)).toBeGreaterThan(0.6);
  expect(getMatchingPixelFraction(pixels, saved, 48)).toBeGreaterThan(0.9);
});

test('a fire of version 1 gains no glow, sparks or smoke', () => {
  expect(parseScene(VERSION_1).layers[1]).toMatchObject({ effect: 'fire', glow: 0, sparks: 0, smoke: 0 });
});

test('a round trip gives the same scene, for every preset and for typed arrays', () => {
  const columns = metaballs({
    sources: { x: Float32Array.of(1 / 3, 1e-7), y: Float32Array.of(0.1, 0.7), radius: 0.1 },
  });
  for (const layer of [...Object.values(presets), columns, fire({ background: 'var(--page)' })]) {
    expect(parseScene(stringifyScene(layer))).toEqual({ layers: [layer] });
  }
});

test('groups, masks, filters and any image survive a round trip', async () => {
  const size = fc.integer({ min: 1, max: 9 });
  await forAll(
    { width: size, height: size, bytes: fc.uint8Array({ minLength: 324, maxLength: 324 }) },
    ({ width, height, bytes }) => {
      const source = { width, height, data: bytes.subarray(0, 4 * width * height) };
      const radius = tween({ from: 0, to: 0.1, duration: 1 });
      const layers = [
        plasma({ mask: { radius }, maskFeather: 0.1 }),
        group({ layers: [image({ source }), blur({ radius })] }),
      ];
      expect(parseScene(stringifyScene({ layers, duration: 2 }))).toEqual({ layers, duration: 2 });
    },
  );
});

test('an image is stored once, in a fraction of its raw size', () => {
  const source = { width: 256, height: 256, data: renderCpu(plasma(), { width: 256, height: 256 }) };
  expect(stringifyScene([image({ source }), image({ source, size: 0.2 })]).length).toBeLessThan(source.data.length / 2);
});

test('defaults are written out', () => {
  expect(JSON.parse(stringifyScene(fire())).layers[0]).toMatchObject({
    style: 'flames',
    palette: 'ember',
    height: 0.7,
    speed: 1,
  });
});

test('a BOM, CRLF and blank lines change nothing, and a layer may be typed by hand', () => {
  expect(parseScene(`\ufeff\r\n${VERSION_1.replaceAll('\n', '\r\n\r\n')}`)).toEqual(parseScene(VERSION_1));
  expect(parseScene('{ "effect": "fire", "wind": 1 }')).toEqual({ layers: [fire({ wind: 1 })] });
});

test.each(
  [
    ['{\n  "version": 1,\n  "layers": [],\n}', /not valid JSON: .*line 4/],
    [VERSION_1.replace('"warp": 1', '"warp": NaN'), /not valid JSON: .*line 20/],
    [' ', 'The scene file is empty'],
    [VERSION_1.replace('"version": 1', '"version": 3'), 'scene.version is 3, from a newer Glowfield'],
    [VERSION_1.replace('"fire"', '"smoke"'), /scene.layers\[1\].effect must be a known effect .*"smoke"/],
    [VERSION_1.replace('"points": 5', '"points": 1'), /layers\[2\].*sources\[0\].points must be a whole number from 3/],
    ['{ "name": "a package", "version": "1.0.0" }', 'scene.version must be 1 or 2'],
    ['{ "effect": "fire", "__proto__": { "wind": 1 } }', 'has no parameter "__proto__"'],
    ['{ "effect": "fire", "background": "url(x)" }', 'must be a CSS colour'],
    [JSON.stringify(new Array(33).fill({ effect: 'fire' })), 'a list of 0 to 32'],
    [' '.repeat(2 ** 27 + 1), 'a scene file may have 134217728'],
    [WITH_IMAGE.replace('"image": 0', '"image": 1'), 'An image reference must be an index below 1, not 1'],
    [WITH_IMAGE.replace('"planes": "', '"planes": "!'), 'scene.images[0].planes is damaged or truncated'],
    [WITH_IMAGE.replace('"height": 2', '"height": 1'), 'scene.images[0].planes does not hold the 8 bytes'],
    [WITH_IMAGE.replace('"height": 2', '"height": 3'), 'scene.images[0].planes does not hold the 24 bytes'],
    [
      JSON.stringify({ version: 2, layers: [], images: new Array(3).fill({ width: 8192, height: 8192, planes: '' }) }),
      'pixels in all',
    ],
  ].map(([text, message]) => [message, text]),
)('an invalid file throws %s', (message, text) => {
  expect(() => parseScene(text)).toThrow(message);
});
