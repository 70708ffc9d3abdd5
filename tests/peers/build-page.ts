import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'vite';

/** Builds the public entry points of the checkout in `root` with its own configuration and dependencies. */
function buildLibrary(root, outDir) {
  return build({
    root,
    configFile: join(root, 'vite.config.ts'),
    mode: 'benchmark',
    logLevel: 'error',
    build: {
      outDir,
      emptyOutDir: false,
      lib: {
        entry: { index: 'src/index.ts', cpu: 'src/cpu.ts' },
        formats: ['es'],
        fileName: (_, name) => `${name}.js`,
      },
    },
  });
}

/** Builds the suite as a static page. With `otherCheckout`, its library is built into `other/` and is timed as well. */
export async function buildPage(outputDirectory, otherCheckout) {
  await build({
    root: import.meta.dirname,
    configFile: resolve(import.meta.dirname, '../../vite.config.ts'),
    mode: 'benchmark',
    logLevel: 'error',
    define: { HAS_OTHER_CHECKOUT: JSON.stringify(Boolean(otherCheckout)) },
    build: { outDir: resolve(outputDirectory), emptyOutDir: true },
  });
  if (otherCheckout) await buildLibrary(resolve(otherCheckout), resolve(outputDirectory, 'other'));
}

/** Bundles the module `entry` of this checkout for Node, and imports it. */
export async function importBuiltModule(entry) {
  const outDir = resolve(import.meta.dirname, '../../node_modules/.cache/benchmark');
  await build({
    configFile: resolve(import.meta.dirname, '../../vite.config.ts'),
    mode: 'benchmark',
    logLevel: 'error',
    build: { ssr: entry, outDir, rolldownOptions: { output: { entryFileNames: 'module.mjs' } } },
  });
  return import(pathToFileURL(join(outDir, 'module.mjs')));
}

if (import.meta.main) {
  const { values } = parseArgs({ options: { compare: { type: 'string' } } });
  await buildPage('.gpu-page', values.compare);
}
