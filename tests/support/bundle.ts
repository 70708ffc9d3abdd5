import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

/** Bundles `code` into `name/main.js` as a user's Vite would. Returns the chunks that load with it. */
export async function buildBundle(project, name, code) {
  const input = join(project, `${name}.js`);
  writeFileSync(input, code);
  const { output } = await build({
    root: project,
    base: './',
    configFile: false,
    logLevel: 'error',
    oxc: { jsx: { development: false } },
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { outDir: name, rolldownOptions: { input, output: { entryFileNames: 'main.js' } } },
  });
  const loaded = new Set(output.filter((chunk) => chunk.isEntry));
  for (const chunk of loaded)
    for (const file of chunk.imports) loaded.add(output.find(({ fileName }) => fileName === file));
  return [...loaded];
}

/** The gzipped bytes that a page loads to mount one effect, and the modules in them. */
export async function measureMountBundle(project, effect) {
  const chunks = await buildBundle(
    project,
    effect,
    `import { mount, ${effect} } from 'glowfield'; mount(document.body, ${effect}());`,
  );
  return {
    bytes: chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0),
    modules: chunks.flatMap(({ modules }) => Object.keys(modules).filter((id) => modules[id].renderedLength > 0)),
  };
}
