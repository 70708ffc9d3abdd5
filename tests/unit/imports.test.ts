import { globSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { parseSync } from 'vite';
import { expect, test } from 'vitest';

/** From top to bottom. A module may import from its own row and from later ones. */
const DIRECTORY_ORDER = [
  ['app'],
  ['cpu.ts', 'element.ts', 'export.ts', 'files.ts', 'index.ts', 'react.ts', 'vector.ts'],
  ['player'],
  ['export', 'vector', 'files'],
  ['presets'],
  ['render'],
  ['manifest'],
  ['filters'],
  ['effects'],
  ['scene'],
  ['shapes', 'contours'],
  ['gl'],
  ['schema'],
  ['animation'],
  ['color'],
  ['util'],
];

function findImports(file) {
  const source = readFileSync(file, 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  const requests = [
    ...staticImports.map(({ moduleRequest, entries }) => [moduleRequest.value, entries.every(({ isType }) => isType)]),
    ...staticExports.flatMap(({ entries }) =>
      entries.map(({ moduleRequest, isType }) => [moduleRequest?.value, isType]),
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => [source.slice(start + 1, end - 1), false]),
  ];
  const resolvePath = (specifier) => join(dirname(file), specifier.split('?')[0]);
  const globbedPaths = [...source.matchAll(/import\.meta\.glob[^(]*\('(.*?)'/g)].flatMap(([, pattern]) =>
    globSync(resolvePath(pattern)),
  );
  return [
    ...requests
      .filter(([specifier]) => specifier?.startsWith('.'))
      .map(([specifier, isTypeOnly]) => ({ file, path: resolvePath(specifier), isTypeOnly })),
    ...globbedPaths.map((path) => ({ file, path, isTypeOnly: false })),
  ];
}

const IMPORTS = globSync('src/**/*.{ts,tsx}').flatMap(findImports);
const SOURCE_IMPORTS = IMPORTS.filter(({ path }) => path.startsWith(`src${sep}`));

const getSegment = (path, index) => path.split(sep)[index];
const getRank = (path) => DIRECTORY_ORDER.findIndex((row) => row.includes(getSegment(path, 1)));
const describeImports = (imports) => imports.map(({ file, path }) => `${file} imports ${path}`);

/** The modules that `entry` loads at run time, including itself. */
function findDependencies(entry) {
  const paths = new Set([join(entry)]);
  for (const path of paths) {
    for (const edge of IMPORTS) if (edge.file === path && !edge.isTypeOnly) paths.add(edge.path);
  }
  return [...paths];
}

test('imports point down the list of directories', () => {
  expect(SOURCE_IMPORTS.length).toBeGreaterThan(500);
  const isUpward = ({ file, path }) => getRank(file) < 0 || getRank(path) < getRank(file);
  expect(describeImports(SOURCE_IMPORTS.filter(isUpward))).toEqual([]);
});

test.each(['effects', 'filters'])('one of the %s never imports another', (directory) => {
  const isCrossImport = ({ file, path }) =>
    [file, path].every((each) => getSegment(each, 1) === directory) &&
    ![getSegment(file, 2), 'common'].includes(getSegment(path, 2));
  expect(describeImports(SOURCE_IMPORTS.filter(isCrossImport))).toEqual([]);
});

test.each([
  ['viewer', 'benchmark'],
  ['editor', 'benchmark'],
  ['benchmark', 'viewer'],
  ['benchmark', 'editor'],
])('the %s does not import the %s', (importer, imported) => {
  const isMatch = ({ file, path }) => getSegment(file, 2) === importer && getSegment(path, 2) === imported;
  expect(describeImports(SOURCE_IMPORTS.filter(isMatch))).toEqual([]);
});

test.each(['src/files.ts', 'src/cpu.ts', 'src/vector.ts'])('%s loads no GL code and no shader', (entry) => {
  const dependencies = findDependencies(entry);
  expect(dependencies).toContain(join('src/effects/metaballs/schema.ts'));
  expect(dependencies.filter((path) => getSegment(path, 0) === 'shaders' || getSegment(path, 1) === 'gl')).toEqual([]);
});
