import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { buildBundle } from '../support/bundle.ts';
import { POLL_OPTIONS, project, serveProject, takeScreenshot, writePage } from '../support/site.ts';

// Compares traced text and images with screenshots of the browser's own rendering.

const openPage = serveProject();
const VIEWPORT = { width: 400, height: 240 };

const LOGO_PATH = '<path d="M2 2H28V10H19V28H11V10H2ZM32 28A13 13 0 1 1 58 28Z"/>';
const LOGO_URL = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="60" height="30" fill="#fff">${LOGO_PATH}</svg>`)}`;

beforeAll(() => {
  copyFileSync(
    'node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2',
    join(project, 'inter.woff2'),
  );
  return buildBundle(
    project,
    'element-shapes',
    `import { metaballs, mount } from 'glowfield';
    const mask = { shape: 'element', selector: '.item', trace: document.body.dataset.trace };
    mount('main', metaballs({ count: 0, background: '#f00', mask }));`,
  );
});

/** The effect is red. The element is green, and is blended with it by addition. */
function openTracedPage(trace, html) {
  const style = `body { margin: 0; background: #000 } main { height: 240px; overflow: hidden; font: bold 44px sans-serif }
    .item { margin: 20px; color: #0f0; filter: url(#green); mix-blend-mode: screen }`;
  const filter = `<svg height="0" style="position:absolute"><filter id="green" x="-1" y="-1" width="3" height="3">
    <feColorMatrix values="0 0 0 0 0  0 1 0 0 0  0 0 0 0 0  0 0 0 1 0"/></filter>
    <symbol id="logo" viewBox="0 0 60 30">${LOGO_PATH}</symbol></svg>`;
  const script = '<script type="module" src="element-shapes/main.js"></script>';
  const content = `<style>${style}</style><body data-trace="${trace}">${filter}<main>${html}</main>${script}`;
  return openPage(writePage('traced', content), { viewport: VIEWPORT });
}

/** The pixels that one of the two figures covers, and that have no pixel of the other within one pixel. */
async function countMisalignedPixels(page) {
  const pixels = await takeScreenshot(page);
  const { width, height } = VIEWPORT;
  const neighborOffsets = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
  let [coveredCount, misalignedCount] = [0, 0];
  for (let index = 0; index < width * height; index++) {
    for (const channel of [0, 1]) {
      if (pixels[4 * index + channel] < 192) continue;
      coveredCount++;
      if (!neighborOffsets.some((offset) => pixels[4 * (index + offset) + 1 - channel] > 64)) misalignedCount++;
    }
  }
  return coveredCount > 500 ? misalignedCount : Infinity;
}

const expectAligned = (page) => expect.poll(() => countMisalignedPixels(page), POLL_OPTIONS).toBe(0);

test.each([
  ['wrapped and centred', '<p class="item" style="text-align:center">Waves of fire, AVOWED quickly</p>'],
  [
    'spaced and transformed',
    '<p class="item" style="letter-spacing:0.3em;word-spacing:9px;text-transform:uppercase">Way to go</p>',
  ],
  ['nested styles', '<p class="item">Big <i style="font:italic 70px serif">joy</i><sup>2</sup>!</p>'],
  ['broken within a word', '<p class="item" style="width:200px;word-break:break-all">Incomprehensibilities</p>'],
  ['right to left', '<p class="item" dir="rtl">שלום (abc) עולם! مرحبا بالعالم</p>'],
  ['rotated and scaled', '<p class="item" style="margin:70px;rotate:-20deg;scale:1.2">Tilted text</p>'],
  ['stretched', '<p class="item" style="margin:70px;scale:1 2">Tall text</p>'],
])('text is traced within a pixel: %s', async (_, html) => {
  await expectAligned(await openTracedPage('text', html));
});

test('traced text follows a web font, new content and a resize, and stays selectable', async () => {
  const page = await openTracedPage(
    'text',
    '<p class="item" style="font-family:Late,serif">Late fonts change lines</p>',
  );
  await expectAligned(page);
  await page.addStyleTag({ content: '@font-face { font-family: Late; font-weight: 100 900; src: url(inter.woff2) }' });
  await page.evaluate(() => document.fonts.load('bold 44px Late'));
  await expectAligned(page);
  await page.locator('.item').evaluate((item) => item.append(' again'));
  await expectAligned(page);
  await page.locator('main').evaluate(({ style }) => style.setProperty('width', '300px'));
  await expectAligned(page);
  await page.mouse.dblclick(50, 45);
  expect(await page.evaluate(() => String(getSelection()).trim())).toBe('Late');
});

test.each([
  ['an image with padding', `<img class="item" src="${LOGO_URL}" style="width:260px;padding:9px 20px 0 4px">`],
  [
    'a contained image',
    `<img class="item" src="${LOGO_URL}" style="width:240px;height:190px;object-fit:contain;object-position:50% 80%">`,
  ],
  ['a cropped image', `<img class="item" src="${LOGO_URL}" style="width:200px;height:170px;object-fit:cover">`],
  [
    'an inline SVG that the page styles',
    `<style>.item path { fill: none; stroke: currentColor; stroke-width: 2 }</style><svg class="item" viewBox="0 0 60 30" width="300" height="190">${LOGO_PATH}</svg>`,
  ],
  ['an SVG sprite', '<svg class="item" width="280" height="140" fill="currentColor"><use href="#logo"/></svg>'],
])('%s is traced within a pixel', async (_, html) => {
  await expectAligned(await openTracedPage('image', html));
});
