import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseColorInput, parseNumberInput } from '../../src/app/editor/fields/parse-input.ts';
import { CATALOG_ENTRIES, findCatalogEntry } from '../../src/app/viewer/catalog.ts';
import { decodeFragment, encodeSceneFragment } from '../../src/app/viewer/link.ts';
import { formatErrorMessage } from '../../src/app/viewer/model/notifications.ts';
import { SHAPE_LIST_NAMES } from '../../src/app/viewer/model/shapes.ts';
import { parseScene } from '../../src/files.ts';
import { fire, presets } from '../../src/index.ts';
import { builtInSchemas } from '../../src/manifest/schemas.ts';
import { forAll } from '../support/property.ts';

const LIMITS = { min: -1e6, max: 1e6 };

test('every catalog entry has its own short link, and survives a long one', async () => {
  for (const entry of CATALOG_ENTRIES) {
    expect(findCatalogEntry(await decodeFragment(new URLSearchParams(entry.fragment)))).toBe(entry);
    expect(await decodeFragment(new URLSearchParams(await encodeSceneFragment(entry.scene)))).toEqual(entry.scene);
  }
});

test.each([
  ['−5', -5],
  [' 0,45 ', 0.45],
  ['0,450', 0.45],
  ['100,000', 100_000],
  ['.5', 0.5],
])('the typed number %j is %d', (text, expected) => {
  expect(parseNumberInput(text, 'Charge', LIMITS)).toBe(expected);
});

test.each(['', 'abc', '1.2.3', 'Infinity', '2000000'])('the typed number %j is rejected by its label', (text) => {
  expect(() => parseNumberInput(text, 'Charge', LIMITS)).toThrow(
    'Charge must be a number from -1,000,000 to 1,000,000',
  );
});

test('any number within the limits is parsed exactly', () => {
  forAll({ value: fc.double({ ...LIMITS, noNaN: true }) }, ({ value }) => {
    expect(parseNumberInput(String(value), 'Charge', LIMITS)).toBe(Number(String(value)));
  });
});

test.each(['', '12345', 'bed room'])('the typed colour %j is rejected by its label', (text) => {
  expect(() => parseColorInput(text, 'Background')).toThrow('Background must be a colour');
});

test.each([
  [{ wind: Number.NaN }, 'Wind must be a number from -1 to 1'],
  [{ fuel: [{}, { radius: -1 }] }, 'Fuel 2 › Radius must be a number from 0 to 10, not -1'],
])('the error for %j uses the labels of the interface', (options, expected) => {
  const getMessage = () => {
    try {
      return fire(options);
    } catch (error) {
      return formatErrorMessage(error);
    }
  };
  expect(getMessage()).toBe(expected);
});

test('links of version 0.1.0 open the same scenes', async () => {
  const sceneText = readFileSync('tests/fixtures/scene-1.json', 'utf8');
  const openLink = (fragment) => decodeFragment(new URLSearchParams(fragment));
  expect(await openLink(`scene=${deflateSync(sceneText).toString('base64url')}`)).toEqual(parseScene(sceneText));
  expect(await openLink('effect=metaballs')).toMatchObject({ layers: [{ effect: 'metaballs', look: 'flat' }] });
  expect(await openLink('effect=Blobs&style=LAVA')).toMatchObject({ layers: [{ effect: 'blobs', motion: 'lava' }] });
  expect(await openLink('preset=lavalamp&cycle')).toEqual({ layers: [presets.lavaLamp] });
});

test('every parameter has the metadata for a generated control, or a section of its own', () => {
  const namesWithSections = [...SHAPE_LIST_NAMES, 'layers', 'source'];
  const namesWithoutControls = builtInSchemas.flatMap(({ name: effect, params }) =>
    Object.entries(params)
      .filter(
        ([name, { metadata }]) =>
          !namesWithSections.includes(name) && !(metadata?.kind === 'list' ? metadata.item : metadata),
      )
      .map(([name]) => `${effect}.${name}`),
  );
  expect(namesWithoutControls).toEqual([]);
});
