import { cpSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { encode } from 'fast-png';
import { compile } from 'svelte/compiler';
import { expect, test } from 'vitest';
import { compileScript, parse } from 'vue/compiler-sfc';
import { buildBundle } from '../support/bundle.ts';
import { createImage } from '../support/images.ts';
import { runCommand } from '../support/install.ts';
import { extractExamples } from '../support/manual.ts';
import { isMoving, POLL_OPTIONS, project, serveProject, writePage } from '../support/site.ts';

// The examples of the README and the manual, as they are printed, in a project that has installed the packed package.

const openPage = serveProject();

const LOGO = createImage(32, 32, (x, y) => [255, 0, 0, Math.hypot(x - 16, y - 16) < 12 ? 255 : 0]);

const writeProjectFile = (name, text) => writeFileSync(join(project, name), text);

/** Opens a page that runs `code`, and returns it when the code has run to its end. */
async function runInPage(name, code) {
  const directory = name.replace('.', '-');
  await buildBundle(project, directory, code);
  const hosts = ['hero', 'logo', 'torch', 'swarm'].map((id) => `<div id="${id}" style="height:70px"></div>`);
  const page = await openPage(writePage(directory, `<body>${hosts.join('')}`));
  await page.evaluate(`import('./${directory}/main.js').then(() => {})`);
  return page;
}

test('the examples compile against the declarations, and mistakes do not', () => {
  const examples = extractExamples('ts', 'tsx');
  const mistakes = `import { fire, metaballs } from 'glowfield';
    // @ts-expect-error
    fire({ palette: 'bleu' });
    // @ts-expect-error
    metaballs({ sources: [{ shape: 'box', radius: 1 }] });`;
  const files = [...examples, { name: 'mistakes.ts', code: mistakes }];
  for (const { name, code } of files) writeProjectFile(name, `${code}\nexport {};`);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'nodenext',
    target: 'esnext',
    jsx: 'react-jsx',
    types: [],
  };
  writeProjectFile('tsconfig.json', JSON.stringify({ compilerOptions, files: files.map(({ name }) => name) }));
  expect(examples.length).toBeGreaterThan(10);
  let output = '';
  try {
    runCommand('node', [resolve('node_modules/typescript/bin/tsc')], project);
  } catch (error) {
    output = error.stdout || error.message;
  }
  expect(output).toBe('');
});

// The example of video takes a minute on a software rasteriser. export.test.ts makes shorter ones.
// The recipes need their own HTML, and recipes.test.ts runs them with it.
const scripts = extractExamples('ts', 'js').filter(
  ({ name, code }) => !code.includes('exportVideo') && !name.startsWith('docs-recipes'),
);

test.each(scripts)('$name runs, and moves if it mounts', async ({ name, code }) => {
  writeProjectFile('sunset.gpl', 'GIMP Palette\n40 0 60\n255 160 40\n');
  cpSync('docs/images/effects.jpg', join(project, 'photo.jpg'));
  writeProjectFile('logo.png', encode(LOGO));
  writeProjectFile(name, code);
  const page = await runInPage(name, `import './${name}';`);
  await expect.poll(() => isMoving(page), POLL_OPTIONS).toBe(code.includes('mount('));
});

/** By language: how a component is compiled, and an app that mounts and unmounts `Page`. */
const FRAMEWORKS = {
  tsx: {
    extension: 'tsx',
    compileComponent: (code) => code,
    app: `import { createElement } from 'react'; import { createRoot } from 'react-dom/client';
      const root = createRoot(hero); root.render(createElement(Page)); window.unmountApp = () => root.unmount();`,
  },
  vue: {
    extension: 'js',
    compileComponent: (code) =>
      compileScript(parse(code).descriptor, { id: 'page', inlineTemplate: true, isProd: true }).content,
    app: `import { createApp, h } from 'vue';
      const app = createApp(() => h(Page, () => 'Hello')); app.mount(hero); window.unmountApp = () => app.unmount();`,
  },
  svelte: {
    extension: 'js',
    compileComponent: (code) => compile(code, {}).js.code,
    app: `import { mount, unmount } from 'svelte';
      const app = mount(Page, { target: hero }); window.unmountApp = () => unmount(app);`,
  },
};

test.each(Object.keys(FRAMEWORKS))(
  'the %s component moves, and frees its context when it is unmounted',
  async (language) => {
    const [{ name, code }] = extractExamples(language);
    const { extension, compileComponent, app } = FRAMEWORKS[language];
    writeProjectFile(`${name}.${extension}`, compileComponent(code));
    const page = await runInPage(name, `import Page from './${name}.${extension}'; ${app}`);
    await expect.poll(() => isMoving(page), POLL_OPTIONS).toBe(true);
    await page
      .locator('canvas')
      .evaluate((canvas) => Object.assign(window, { gl: canvas.getContext('webgl2') }).unmountApp());
    await expect.poll(() => page.evaluate('gl.isContextLost()'), POLL_OPTIONS).toBe(true);
  },
);

test('the plain HTML moves once the standalone directory is copied', async () => {
  cpSync(join(project, 'node_modules/glowfield/dist/standalone'), join(project, 'glowfield'), { recursive: true });
  const page = await openPage(writePage('manual', extractExamples('html')[0].code));
  await expect.poll(() => isMoving(page), POLL_OPTIONS).toBe(true);
});
