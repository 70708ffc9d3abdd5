import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { buildBundle, measureMountBundle } from '../support/bundle.ts';
import { runCommand } from '../support/install.ts';
import { project } from '../support/site.ts';

const runInNode = (code) => runCommand('node', ['--input-type=module', '--eval', code], project).trim();
const getInstalledPath = (path) => join(project, 'node_modules/glowfield', path);

test.each(Object.keys(manifest.exports))('importing %s in Node touches no browser global', (entry) => {
  const traps = `for (const name of ['window', 'document', 'self', 'OffscreenCanvas', 'matchMedia', 'requestAnimationFrame'])
    Object.defineProperty(globalThis, name, { get() { throw new Error(name); } });`;
  expect(
    Number(
      runInNode(
        `await import('react'); ${traps} console.log(Object.keys(await import('glowfield${entry.slice(1)}')).length)`,
      ),
    ),
  ).toBeGreaterThan(0);
});

test('the installed package draws on the CPU in Node', () => {
  const code = `import { metaballs } from 'glowfield'; import { renderCpu } from 'glowfield/cpu';
    console.log(String(renderCpu(metaballs({ sources: [{ radius: 2, color: 'teal' }] }), { width: 1, height: 1 })))`;
  expect(runInNode(code)).toBe('0,128,128,255');
});

test('React renders the poster on a server, from a client module', () => {
  const code = `import { createElement } from 'react'; import { renderToString } from 'react-dom/server';
    import { fire } from 'glowfield'; import { Glowfield } from 'glowfield/react';
    console.log(renderToString(createElement(Glowfield, { scene: fire(), poster: '#200', id: 'hero' }, 'Hello')))`;
  expect(runInNode(code)).toBe('<div id="hero" style="background-color:#200">Hello</div>');
  expect(readFileSync(getInstalledPath('dist/react.js'), 'utf8')).toMatch(/^["']use client["']/);
});

test.each([
  ['plasma', 26_000],
  ['fire', 34_000],
  ['metaballs', 40_000],
  ['blobs', 34_000],
])('mounting %s loads at most %i bytes, and no other effect', async (effect, maxBytes) => {
  const { bytes, modules } = await measureMountBundle(project, effect);
  expect(bytes).toBeLessThanOrEqual(maxBytes);
  expect(new Set(modules.flatMap((id) => /dist\/effects\/(?!common|custom)(\w+)\//.exec(id)?.[1] ?? []))).toEqual(
    new Set([effect]),
  );
  expect(modules.filter((id) => /cpu|presets|svg-pathdata|filters|compositing|\/help\./.test(id))).toEqual([]);
});

test('a page that imports one filter loads no other', async () => {
  const code = "import { grain, mount, plasma } from 'glowfield'; mount(document.body, [plasma(), grain()]);";
  const modules = (await buildBundle(project, 'grain', code)).flatMap((chunk) => Object.keys(chunk.modules));
  expect(new Set(modules.flatMap((id) => /dist\/filters\/(\w+)\//.exec(id)?.[1] ?? []))).toEqual(new Set(['grain']));
});
