import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { chromium } from 'playwright';
import { preview } from 'vite';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { getLaunchOptions } from './chromium.ts';
import { getMeanDifference, toRgba } from './pixels.ts';

export const project = inject('project');

export const POLL_OPTIONS = { timeout: 30_000 };

/** Serves the user's project for a file's tests. Returns the function that opens a page of it. */
export function serveProject(chromiumArgs = []) {
  let server;
  let browser;
  beforeAll(async () => {
    server = await preview({
      root: project,
      configFile: false,
      appType: 'mpa',
      logLevel: 'error',
      build: { outDir: '.' },
      preview: { port: 0 },
    });
    const options = getLaunchOptions();
    browser = await chromium.launch({ ...options, args: chromiumArgs.length > 0 ? chromiumArgs : options.args });
  });
  afterAll(() => Promise.all([browser.close(), server.close()]));

  return async (path, options = {}) => {
    const context = await browser.newContext({ viewport: { width: 400, height: 300 }, ...options });
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await page.goto(new URL(path, server.resolvedUrls.local[0]).href);
    return page;
  };
}

export function writePage(name, html) {
  writeFileSync(join(project, `${name}.html`), `<!doctype html><meta charset="utf-8">${html}`);
  return `${name}.html`;
}

/** What the browser shows. */
export async function takeScreenshot(target, options) {
  return toRgba(decode(await target.screenshot(options)));
}

export async function isMoving(page) {
  const before = await takeScreenshot(page);
  await page.waitForTimeout(400);
  return getMeanDifference(before, await takeScreenshot(page)) > 0;
}
