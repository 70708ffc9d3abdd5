import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { parseScene } from '../../src/files.ts';
import { blobs, group, metaballs, pixelate, plasma, presets, tween } from '../../src/index.ts';
import { buildBundle } from '../support/bundle.ts';
import { getMatchingPixelFraction, getPixel, getPixelFraction, toRgba } from '../support/pixels.ts';
import { decodeFrames } from '../support/programs.ts';
import { POLL_OPTIONS, project, serveProject, takeScreenshot, writePage } from '../support/site.ts';
import {
  chooseOption,
  createOpeners,
  downloadFile,
  getButton,
  getField,
  pressButton,
  readStagePixels,
  STILL,
  selectTab,
  toggleSwitch,
  typeText,
  waitForAlert,
} from '../support/viewer.ts';

const openPage = serveProject();
const { openEditor } = createOpeners(openPage);

const ONE_CIRCLE = metaballs({ look: 'flat', sources: [{ radius: 0.2 }], color: '#00ff00', background: '#0000ff' });
const SMALL_OUTPUT = { Width: 160, Height: 90, 'Frame rate': 10 };

async function openExportPanel(target, fields = {}, options = STILL) {
  const page = await openEditor(target, options);
  await selectTab(page, 'Export');
  for (const [label, value] of Object.entries(fields)) await typeText(page, label, value);
  return page;
}

async function copyText(page, buttonName) {
  const readClipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await pressButton(page, buttonName);
  await expect.poll(readClipboard, POLL_OPTIONS).not.toBe('');
  return readClipboard();
}

async function downloadPng(page) {
  return toRgba(decode(await downloadFile(page, 'PNG')));
}

/** The frames of the WebM file that the panel exports at 160×90. */
async function downloadWebmFrames(page) {
  const path = join(project, 'editor.webm');
  writeFileSync(path, await downloadFile(page, 'WebM'));
  return decodeFrames(['-c:v', 'libvpx-vp9', '-i', path], 160, 90);
}

test('the link, the file, the vectors and the mesh are of the layered scene', async () => {
  const scene = { layers: [plasma(), blobs({ count: 1, background: 'transparent' }), group({ layers: [ONE_CIRCLE] })] };
  const page = await openExportPanel(scene, { ...SMALL_OUTPUT, Duration: 0.5 });
  await page.getByText('Only that layer is exported').waitFor();
  expect(await copyText(page, 'Copy link')).toBe(page.url());
  expect(parseScene(String(await downloadFile(page, 'Save')))).toEqual(scene);
  expect(String(await downloadFile(page, 'SVG'))).toContain('viewBox="0 0 160 90"');
  const dialogue = await copyText(page, 'Copy Dialogue');
  expect(dialogue).toMatch(/^Dialogue: 0,0:00:00.00,0:00:00.45,/);
  expect(String(await downloadFile(page, 'ASS'))).toContain(`Text\n${dialogue}`);
  expect(dialogue).toContain(await copyText(page, 'Copy drawing'));
  const stl = await downloadFile(page, 'STL');
  expect(stl.readUInt32LE(80)).toBeGreaterThan(100);
  expect(stl).toHaveLength(84 + 50 * stl.readUInt32LE(80));
  await toggleSwitch(page, 'Show the traced outline');
  const hasInk = (canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await expect.poll(() => page.locator('.trace-overlay').evaluate(hasInk), POLL_OPTIONS).toBe(true);
});

test('an empty scene or layer is reported instead of saved', async () => {
  const page = await openExportPanel(metaballs({ count: 0 }), SMALL_OUTPUT);
  await pressButton(page, 'SVG');
  await waitForAlert(page, 'The Metaballs layer has no visible shape to export');
  const emptyPage = await openExportPanel([]);
  await emptyPage.getByText('SVG and ASS trace a Metaballs layer').waitFor();
  for (const buttonName of ['Save', 'PNG']) {
    await pressButton(emptyPage, buttonName);
    await waitForAlert(emptyPage, 'The scene has no layers to export');
    await pressButton(emptyPage, 'Dismiss');
  }
});

describe('jobs', () => {
  test('a video survives a double click and closing the editor, and playback resumes', async () => {
    const page = await openExportPanel('effect=plasma', { ...SMALL_OUTPUT, Duration: 1 }, {});
    const encoderRequest = Promise.withResolvers();
    await page.route(/\/assets\/video-.*\.js$/, encoderRequest.resolve);
    const downloads = [];
    page.on('download', (download) => downloads.push(download.suggestedFilename()));
    await getButton(page, 'WebM').dblclick();
    await pressButton(page, 'Done');
    await page.getByRole('progressbar', { name: 'Exporting WebM' }).waitFor();
    await (await encoderRequest.promise).continue();
    await waitForAlert(page, 'Saved glowfield.webm');
    await getButton(page, 'Pause').waitFor();
    await expect.poll(() => downloads, POLL_OPTIONS).toEqual(['glowfield.webm']);
  });

  test('a long ASS export shows progress, and can be cancelled', async () => {
    const page = await openExportPanel('effect=metaballs', { ...SMALL_OUTPUT, Duration: 3000 });
    await pressButton(page, 'ASS');
    await page.locator('[role=progressbar][aria-valuenow]').waitFor();
    await pressButton(page, 'Cancel');
    await waitForAlert(page, 'Export cancelled');
  });
});

describe('images and video', () => {
  test.each(['arcade', 'demoscene'])('%s is exported as it is previewed', async (name) => {
    const page = await openEditor(presets[name]);
    const { width, height } = await page.locator('#stage').boundingBox();
    await selectTab(page, 'Export');
    await typeText(page, 'Width', 2 * width);
    await typeText(page, 'Height', 2 * height);
    const exported = await downloadPng(page);
    const halved = Array.from({ length: width * height }, (_, index) =>
      getPixel(exported, 2 * width, 2 * (index % width), 2 * Math.floor(index / width)),
    );
    expect(getMatchingPixelFraction(await readStagePixels(page), halved.flat(), 3)).toBeGreaterThan(0.98);
  });

  test('after Speed is changed, the export is still the frame on the stage', async () => {
    const page = await openEditor('effect=plasma');
    const { width, height } = await page.locator('#stage').boundingBox();
    await page.locator('.ruler-track').click();
    await typeText(page, 'Speed', 3);
    await selectTab(page, 'Export');
    await typeText(page, 'Width', width);
    await typeText(page, 'Height', height);
    const exported = await downloadPng(page);
    expect(getMatchingPixelFraction(await readStagePixels(page), exported, 3)).toBeGreaterThan(0.98);
  });

  test('a video starts at the playhead and lasts one loop, with no duration field', async () => {
    const background = tween({ from: '#000', to: '#fff', duration: 1 });
    const page = await openExportPanel({ layers: [metaballs({ count: 0, background })], duration: 1 }, SMALL_OUTPUT);
    expect(await getField(page, 'Duration').count()).toBe(0);
    await page.locator('.ruler-track').click();
    const frames = await downloadWebmFrames(page);
    expect(frames).toHaveLength(10);
    expect(Math.abs(frames[0][0] - 128)).toBeLessThan(6);
  });

  test('a var() colour is exported, and transparency has a control', async () => {
    const page = await openExportPanel(metaballs({ ...ONE_CIRCLE, color: 'var(--missing, #ff0000)' }), {
      ...SMALL_OUTPUT,
      Duration: 0.2,
    });
    expect(getPixel(await downloadPng(page), 160, 80, 45)).toEqual([255, 0, 0, 255]);
    expect(String(await downloadFile(page, 'SVG'))).toContain('#ff0000');
    await toggleSwitch(page, 'Transparent');
    await pressButton(page, 'Remove the background of Metaballs');
    expect(getPixel(await downloadPng(page), 160, 0, 0)).toEqual([0, 0, 0, 0]);
    const [frame] = await downloadWebmFrames(page);
    expect(getPixelFraction(frame, (_red, _green, _blue, alpha) => alpha < 8)).toBeGreaterThan(0.8);
    await toggleSwitch(page, 'Transparent');
    await typeText(page, 'Backdrop', 'white');
    expect(getPixel(await downloadPng(page), 160, 0, 0)).toEqual([255, 255, 255, 255]);
  });
});

test('the headline and the export settings survive closing the editor and a reload', async () => {
  const background = tween({ from: '#000', to: '#767676', duration: 1 });
  const page = await openExportPanel({ layers: [metaballs({ count: 0, background })], duration: 2 });
  await chooseOption(page, 'Size', 'Story');
  await toggleSwitch(page, 'Preview at this aspect ratio');
  await toggleSwitch(page, 'Show a sample headline');
  await typeText(page, 'Headline', 'Kept');
  await pressButton(page, 'Done');
  await page.reload();
  await pressButton(page, 'Edit');
  await page.getByText('Worst contrast 4.5:1, enough for body text').waitFor();
  expect(await page.locator('.headline p').textContent()).toBe('Kept');
  const { width, height } = await page.locator('#stage').boundingBox();
  expect(width / height).toBeCloseTo(9 / 16, 2);
});

const SNIPPET_SCENES = {
  'one layer': metaballs({
    look: 'glow',
    color: 'oklch(0.7 0.2 30)',
    count: 5,
    sources: [{ shape: 'star', x: 0.3, charge: -1 }, { x: 0.8 }],
  }),
  'a loop with a masked group': {
    duration: 4,
    layers: [
      ...parseScene(readFileSync('tests/fixtures/scene-1.json', 'utf8')).layers,
      group({ layers: [ONE_CIRCLE, pixelate()], mask: { shape: 'star', radius: 0.3 } }),
    ],
  },
};

test.each(Object.entries(SNIPPET_SCENES))('each snippet says how to install, and draws %s', async (_name, scene) => {
  const page = await openExportPanel(scene);
  const snippets = {};
  for (const format of ['JavaScript', 'HTML', 'React']) {
    await selectTab(page, format);
    snippets[format] = await copyText(page, 'Copy code');
    expect(snippets[format]).toContain('Install:');
  }
  cpSync(join(project, 'node_modules/glowfield/dist/standalone'), join(project, 'glowfield'), { recursive: true });
  writeFileSync(join(project, 'Hero.jsx'), snippets.React);
  await buildBundle(project, 'snippet-script', snippets.JavaScript);
  await buildBundle(
    project,
    'snippet-react',
    "import Hero from './Hero.jsx'; import { createElement } from 'react'; import { createRoot } from 'react-dom/client'; createRoot(document.querySelector('div')).render(createElement(Hero));",
  );
  const expected = renderCpu(scene, { width: 400, height: 300 });
  for (const body of [
    snippets.HTML,
    '<script type="module" src="snippet-script/main.js"></script>',
    '<div></div><script type="module" src="snippet-react/main.js"></script>',
  ]) {
    const snippetPage = await openPage(writePage('snippet', `<body style="margin:0">${body}`), STILL);
    await expect
      .poll(async () => getMatchingPixelFraction(await takeScreenshot(snippetPage), expected, 3), POLL_OPTIONS)
      .toBeGreaterThan(0.985);
  }
});
