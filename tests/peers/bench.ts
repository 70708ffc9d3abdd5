import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { preview } from 'vite';
import { formatMarkdownHeader, formatMarkdownRow } from '../../src/app/benchmark/format.ts';
import { getLaunchOptions } from '../support/chromium.ts';
import { recordAnimationFrames } from './animation-frames.ts';
import { buildPage, importBuiltModule } from './build-page.ts';

// `npm run bench` prints sections as Markdown. docs/benchmark.md lists the sections and the options.

const DEFAULT_SECTION_NAMES = ['defaults', 'work', 'peers'];

/** The conditions of a page audit such as Lighthouse's. */
const AUDIT_ARGS = ['--disable-gpu', '--enable-unsafe-swiftshader'];
const AUDIT_DEVICE = { viewport: { width: 412, height: 823 }, deviceScaleFactor: 1.75 };

/** The sections that do not run in the suite's page. Each is loaded on demand, so the others do not depend on it. */
const NODE_SECTIONS = {
  sizes: async () => (await import('./node/bundle-sizes.ts')).measureBundleSizes(),
  // The source uses Vite's glob imports, so Node cannot import it directly.
  vectors: async () => (await import('./node/vectors.ts')).measureVectors(await importBuiltModule('src/vector.ts')),
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    compare: { type: 'string' },
    match: { type: 'string' },
    sample: { type: 'string', default: '300' },
    sizes: { type: 'string' },
  },
});
const { compare: otherCheckout, ...pageOptions } = values;

async function printSection(name, rows) {
  console.log(`\n## ${name}\n\n${formatMarkdownHeader((await rows.next()).value)}`);
  for await (const cells of rows) console.log(formatMarkdownRow(cells));
}

/** Opens the suite in a new browser, whose shader cache is empty, and prints what it posts. */
async function runPageSection(pageUrl, sectionName, printsMachine) {
  const launchOptions = getLaunchOptions();
  const isAudit = sectionName === 'blocking';
  // The watchdog would treat the slowest frames of a software rasteriser as a hang.
  const args = isAudit ? AUDIT_ARGS : [...launchOptions.args, '--disable-gpu-watchdog'];
  const browser = await chromium.launch({ ...launchOptions, args });
  try {
    const page = await browser.newPage(isAudit ? AUDIT_DEVICE : { viewport: { width: 1920, height: 1080 } });
    await page.exposeFunction('recordWorkerFrames', (durationMs) =>
      page.workers().at(-1).evaluate(recordAnimationFrames, durationMs),
    );
    const { promise: done, resolve, reject } = Promise.withResolvers();
    page.on('pageerror', reject).on('crash', () => reject(new Error("The suite's page crashed")));
    await page.route(/\/(log|done|file\/.*)$/, async (route) => {
      const url = route.request().url();
      const text = url.endsWith('/log') && route.request().postData();
      if (text && (printsMachine || !text.startsWith('Renderer:'))) console.log(text);
      await route.fulfill({ status: 204 });
      if (url.endsWith('/done')) resolve();
    });
    await Promise.all([
      done,
      page.goto(`${pageUrl}?${new URLSearchParams({ ...pageOptions, sections: sectionName })}`),
    ]);
  } finally {
    await browser.close();
  }
}

/** Builds and serves the suite's page for the duration of `task(pageUrl)`. */
async function servePage(task) {
  const directory = mkdtempSync(join(tmpdir(), 'glowfield-bench-'));
  await buildPage(directory, otherCheckout);
  // Cross-origin isolation gives `performance.now()` a resolution of 5 microseconds.
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
  const server = await preview({ configFile: false, build: { outDir: directory }, preview: { port: 0, headers } });
  try {
    await task(server.resolvedUrls.local[0]);
  } finally {
    await server.close();
    rmSync(directory, { recursive: true });
  }
}

const sectionNames = positionals.length > 0 ? positionals : DEFAULT_SECTION_NAMES;
const pageSectionNames = sectionNames.filter((name) => !Object.hasOwn(NODE_SECTIONS, name));
if (pageSectionNames.length > 0) {
  await servePage(async (pageUrl) => {
    for (const [index, name] of pageSectionNames.entries()) await runPageSection(pageUrl, name, index === 0);
  });
}
for (const name of sectionNames.filter((name) => Object.hasOwn(NODE_SECTIONS, name))) {
  await printSection(name, await NODE_SECTIONS[name]());
}
