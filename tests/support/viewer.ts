import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { encode } from 'fast-png';
import { expect } from 'vitest';
import { decodeFragment } from '../../src/app/viewer/link.ts';
import { renderCpu } from '../../src/cpu.ts';
import { parseScene, stringifyScene } from '../../src/files.ts';
import { getMatchingPixelFraction } from './pixels.ts';
import { POLL_OPTIONS, project, takeScreenshot } from './site.ts';

export const VIEWER = 'any/base/path/index.html';

/** Page options. With reduced motion, the player stays on its first frame. */
export const STILL = { reducedMotion: 'reduce' };
export const DESKTOP = { viewport: { width: 900, height: 540 }, permissions: ['clipboard-read', 'clipboard-write'] };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const PLAYBACK_STATES = [
  ['playing', {}],
  ['paused', STILL],
];

/** The viewer's URL for a fragment or a scene. */
export function getViewerUrl(target) {
  if (typeof target === 'string') return `${VIEWER}#${target}`;
  return `${VIEWER}#scene=${deflateSync(stringifyScene(target)).toString('base64url')}`;
}

export const getFragment = (page) => new URL(page.url()).hash.slice(1);
export const getButton = (page, name) => page.getByRole('button', { name, exact: true });
export const getField = (page, name) => page.getByRole('textbox', { name, exact: true });
export const pressButton = (page, name) => getButton(page, name).click();
export const selectTab = (page, name) => page.getByRole('tab', { name, exact: true }).click();
export const toggleSwitch = (page, name) => page.locator('label', { hasText: name }).click();
export const waitForAlert = (page, text) => page.getByRole('alert').getByText(text).waitFor();

/** Returns functions that open the viewer or the editor, and wait until its interface has loaded. */
export function createOpeners(openPage) {
  async function openViewer(target, options = STILL) {
    const page = await openPage(getViewerUrl(target), options);
    await page.locator('#toolbar').waitFor();
    return page;
  }
  async function openEditor(target, options = STILL) {
    const page = await openViewer(target, { ...DESKTOP, ...options });
    await pressButton(page, 'Edit');
    await getButton(page, 'Done').waitFor();
    return page;
  }
  return { openViewer, openEditor };
}

export async function chooseMenuItem(page, buttonName, itemName) {
  await page.getByRole('button', { name: buttonName }).click();
  await page.getByRole('menuitem', { name: itemName, exact: true }).click();
}

export async function chooseOption(page, label, optionName) {
  await page.locator(`button[aria-haspopup=listbox][aria-label="${label}"]`).click();
  await page.locator('.popover').getByRole('option', { name: optionName, exact: true }).click();
}

/** Clicks a field, which selects its text, and types over it. */
export async function typeText(page, label, text, { delay = 0, commitKey = 'Enter' } = {}) {
  await page.getByRole('textbox', { name: label, exact: true }).last().click();
  await page.keyboard.press('Control+a');
  await page.keyboard.type(String(text), { delay });
  if (commitKey) await page.keyboard.press(commitKey);
}

/** Drags with the mouse from the centre of `locator` by the given CSS pixels. */
export async function dragBy(locator, deltaX, deltaY) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  const { mouse } = locator.page();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2 + deltaX, y + height / 2 + deltaY, { steps: 4 });
  await mouse.up();
}

/** Drops a real file on the page, through the browser's input pipeline. */
export async function dropFile(page, name, content) {
  const path = join(mkdtempSync(join(project, 'drop-')), name);
  writeFileSync(path, content);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data });
  }
}

/** A 64×48 PNG of a red rectangle on blue. */
export function createTestPng() {
  const isInside = (index) => Math.abs((index % 64) - 31.5) < 16 && Math.abs(Math.floor(index / 64) - 23.5) < 12;
  const pixels = Array.from({ length: 64 * 48 }, (_, index) => (isInside(index) ? [255, 0, 0] : [0, 0, 255]));
  return encode({ width: 64, height: 48, channels: 3, data: Uint8Array.from(pixels.flat()) });
}

/** Presses a button, and returns the bytes of the file that it downloads. */
export async function downloadFile(page, buttonName) {
  const [download] = await Promise.all([page.waitForEvent('download'), pressButton(page, buttonName)]);
  return readFileSync(await download.path());
}

/** The scene that a reload would open. */
export async function readScene(page) {
  const params = new URLSearchParams(getFragment(page));
  if (params.has('local')) return page.evaluate(() => history.state.scene);
  if (!params.has('scene')) return decodeFragment(params);
  return parseScene(String(inflateSync(Buffer.from(params.get('scene'), 'base64url'))));
}

/** The address is written after a delay, so assertions on the scene poll. */
export const pollScene = (page) => expect.poll(() => readScene(page), POLL_OPTIONS);
export const pollLayer = (page) => expect.poll(async () => (await readScene(page)).layers[0], POLL_OPTIONS);
export const pollFragment = (page) => expect.poll(() => getFragment(page), POLL_OPTIONS);

/** The pixels of the stage, without the interface over it. */
export function readStagePixels(page) {
  const style = '#app, #overlay { visibility: hidden } #frame { border-radius: 0 !important }';
  return takeScreenshot(page.locator('#stage'), { style });
}

export async function expectStageToShow(page, scene) {
  const { width, height } = await page.locator('#stage').boundingBox();
  const expected = renderCpu(scene, { width, height });
  await expect
    .poll(async () => getMatchingPixelFraction(await readStagePixels(page), expected, 3), POLL_OPTIONS)
    .toBeGreaterThan(0.99);
}
