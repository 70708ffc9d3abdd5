import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findUnsupportedApis, findUnsupportedCss } from '../support/baseline.ts';

// Everything that is shipped must run in Safari 16.4, Chrome 111 and Firefox 114 with no polyfill.

/** Newer APIs, each with the reason why its absence is harmless. */
const ALLOWED_APIS = [
  [/^(?:Video(?:Encoder|Frame)|EncodedVideoChunk)\b/, 'video export is exempt, and reports a missing encoder'],
  [/^ResizeObserverEntry\.devicePixelContentBoxSize$/, 'the size is then computed from devicePixelRatio'],
  [/^Touch(?:Event)?\./, 'a browser without touch events sends none'],
  [/\.imageSmoothingQuality$/, 'the assignment is a hint, and is ignored'],
  [/^(?:Navigator\.wakeLock|WakeLock)/, 'the viewer checks for it, and the screen may otherwise sleep'],
  [/^TextMetrics\.fontBoundingBox/, 'element shapes fall back to typical proportions'],
];

/** Newer CSS whose absence changes only a cosmetic detail, and `user-select`, which the build prefixes. */
const ALLOWED_CSS = /^(?:-webkit-|-moz-|(?:scrollbar-(?:color|width|gutter)|text-wrap|resize|user-select)$)/;

const describeViolation = ({ file, feature, browsers }) => `${file}: ${feature} (${browsers.join(', ')})`;

test('src/ uses no API outside the baseline', () => {
  const violations = findUnsupportedApis('tsconfig.json', globSync('src/**/*.{ts,tsx}')).filter(
    ({ feature }) => !ALLOWED_APIS.some(([pattern]) => pattern.test(feature)),
  );
  expect([...new Set(violations.map(describeViolation))]).toEqual([]);
});

test('src/ uses no CSS outside the baseline', () => {
  const violations = globSync('src/**/*.css')
    .flatMap((file) => findUnsupportedCss(readFileSync(file, 'utf8')).map((violation) => ({ file, ...violation })))
    .filter(({ feature }) => !ALLOWED_CSS.test(feature));
  expect([...new Set(violations.map(describeViolation))]).toEqual([]);
});

test('the check detects static, instance, inherited, destructured and global APIs', () => {
  const directory = mkdtempSync(join(tmpdir(), 'glowfield-baseline-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const [configPath, file] = [join(directory, 'tsconfig.json'), join(directory, 'sample.ts')];
  writeFileSync(configPath, JSON.stringify({ compilerOptions: { lib: ['esnext', 'dom'], types: [] } }));
  writeFileSync(
    file,
    `Promise.withResolvers(); ([1] as readonly number[]).toSorted(); new Uint8Array().toBase64(); new Blob().bytes();
    AbortSignal.any([]); new Set().values().map(String); document.body.ariaLabel; requestIdleCallback(() => {});
    const { currentCSSZoom } = document.body; [1].at(0); ({ toSorted: 1 }).toSorted;`,
  );
  expect(findUnsupportedApis(configPath, [file]).map(({ feature }) => feature)).toEqual([
    'PromiseConstructor.withResolvers',
    'ReadonlyArray.toSorted',
    'Uint8Array.toBase64',
    'Blob.bytes',
    'AbortSignal.any',
    'IteratorObject.map',
    'Element.ariaLabel',
    'requestIdleCallback',
    'Element.currentCSSZoom',
  ]);
  const css = 'a:has(b) { color: light-dark(red, blue); field-sizing: content; margin: 0 } @starting-style {}';
  expect(findUnsupportedCss(css).map(({ feature }) => feature)).toEqual([
    'field-sizing',
    'has',
    'starting-style',
    'light-dark',
  ]);
});
