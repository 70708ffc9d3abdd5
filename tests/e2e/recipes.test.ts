import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildBundle } from '../support/bundle.ts';
import { getMeanDifference, getPixelFraction } from '../support/pixels.ts';
import { RECIPE_IDS, readRecipe } from '../support/recipes.ts';
import { isMoving, POLL_OPTIONS, project, serveProject, takeScreenshot, writePage } from '../support/site.ts';

// Each recipe, as its three files are, in a project that has installed the packed package.

const openPage = serveProject();

const PAGE_STYLE = `* { box-sizing: border-box } body { margin: 0; height: 200vh; color: #fff; background: #000 }
  main { display: grid; place-items: center; height: 300px }`;

async function openRecipe(id) {
  const name = `recipe-${id}`;
  writeFileSync(join(project, `${name}-source.ts`), readRecipe(id, 'ts'));
  await buildBundle(project, name, `import './${name}-source.ts';`);
  const html = `<style>${PAGE_STYLE}${readRecipe(id, 'css')}</style><main>${readRecipe(id, 'html')}</main>`;
  return openPage(writePage(name, `${html}<script type="module" src="${name}/main.js"></script>`));
}

const isColorful = (red, green, blue) => Math.max(red, green, blue) - Math.min(red, green, blue) > 80;
const isFlame = (red, _, blue) => red > 200 && blue < 100;

/** Polls the fraction of the pixels in `clip`, by default the viewport, that pass `isCounted`. */
function pollFraction(page, isCounted, clip) {
  return expect.poll(async () => getPixelFraction(await takeScreenshot(page, { clip }), isCounted), POLL_OPTIONS);
}

async function expectAnimation(page) {
  await pollFraction(page, isColorful).toBeGreaterThan(0.02);
  await expect.poll(() => isMoving(page), POLL_OPTIONS).toBe(true);
}

async function expectStillUntil(page, act) {
  await pollFraction(page, isColorful).toBeGreaterThan(0.02);
  await expect.poll(() => isMoving(page), POLL_OPTIONS).toBe(false);
  // The top of the canvas, clear of any control.
  const readCanvas = async () => {
    const box = await page.locator('canvas').boundingBox();
    return takeScreenshot(page, { clip: { x: 100, y: box.y + 100, width: 200, height: 30 } });
  };
  const before = await readCanvas();
  await act();
  await expect.poll(async () => getMeanDifference(before, await readCanvas()), POLL_OPTIONS).toBeGreaterThan(5);
}

const CHECKS = {
  hero: expectAnimation,
  cards: expectAnimation,
  three: expectAnimation,
  'burning-logo': expectAnimation,
  scroll: (page) => expectStillUntil(page, () => page.evaluate('scrollTo(0, 90)')),
  gsap: (page) => expectStillUntil(page, () => page.getByRole('button', { name: 'Spin' }).click()),

  async 'filled-headline'(page) {
    await expectAnimation(page);
    await pollFraction(page, isColorful, { x: 0, y: 0, width: 400, height: 60 }).toBe(0);
  },

  async 'burning-button'(page) {
    await page.locator('canvas').waitFor();
    const button = await page.getByRole('button').boundingBox();
    const above = { ...button, y: button.y - 30, height: 28 };
    await pollFraction(page, isFlame, above).toBe(0);
    await page.getByRole('button').hover();
    await pollFraction(page, isFlame, above).toBeGreaterThan(0.1);
    await page.mouse.move(0, 0);
    await pollFraction(page, isFlame, above).toBe(0);
  },

  async 'gooey-menu'(page) {
    const link = await page.getByText('Home').boundingBox();
    await pollFraction(page, isColorful, link).toBeGreaterThan(0.5);
    await page.getByRole('button', { name: 'Menu' }).click();
    await pollFraction(page, isColorful, { ...link, width: link.width / 2 }).toBe(0);
  },

  async 'melting-logo'(page) {
    const belowWord = { x: 0, y: 160, width: 400, height: 60 };
    await pollFraction(page, isColorful, belowWord).toBeGreaterThan(0.002);
    await page.getByLabel('Brand colour').fill('#00ff00');
    await pollFraction(page, (red, green) => green > red + 80).toBeGreaterThan(0.05);
  },

  async audio(page) {
    // Just above the flames at rest, whose height is 0.4 of 300 pixels.
    const upperPart = { x: 0, y: 145, width: 400, height: 30 };
    const isBright = (_, green, blue) => blue > 220 && green > 100;
    await expectAnimation(page);
    await pollFraction(page, isBright, upperPart).toBeLessThan(0.01);
    // A beat may fall between two screenshots, so each attempt also restarts the sound if it has ended.
    await expect
      .poll(async () => {
        await page.locator('#play').click({ force: true });
        return getPixelFraction(await takeScreenshot(page, { clip: upperPart }), isBright);
      }, POLL_OPTIONS)
      .toBeGreaterThan(0.05);
  },
};

test.each(RECIPE_IDS)('the recipe %s works', async (id) => {
  await CHECKS[id](await openRecipe(id));
});

test('the examples page runs every recipe, shows its files, and fits a phone', async () => {
  const page = await openPage('any/base/path/docs/examples.html', {
    viewport: { width: 360, height: 640 },
    reducedMotion: 'reduce',
  });
  for (const id of RECIPE_IDS) {
    const section = page.locator(`[aria-labelledby=recipe-${id}]`);
    const stage = section.locator('.stage');
    await stage.scrollIntoViewIfNeeded();
    await expect
      .poll(async () => {
        if (id === 'burning-button') await page.locator('#launch').hover();
        return getPixelFraction(await takeScreenshot(stage), isColorful);
      }, POLL_OPTIONS)
      .toBeGreaterThan(0.02);
    for (const [language, name] of Object.entries({ ts: 'TypeScript', html: 'HTML', css: 'CSS' })) {
      await section.getByRole('tab', { name }).click();
      expect(await section.locator('pre').textContent(), `${id}.${language}`).toBe(readRecipe(id, language).trimEnd());
    }
  }
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});
