import { describe, expect, test } from 'vitest';
import { PRESET_ENTRIES } from '../../src/app/viewer/catalog.ts';
import { stringifyScene } from '../../src/files.ts';
import { fire, metaballs, plasma, presets } from '../../src/index.ts';
import { getPixelFraction } from '../support/pixels.ts';
import { POLL_OPTIONS, serveProject, takeScreenshot } from '../support/site.ts';
import {
  chooseMenuItem,
  createOpeners,
  createTestPng,
  dropFile,
  expectStageToShow,
  getButton,
  getFragment,
  PHONE,
  PLAYBACK_STATES,
  pollFragment,
  pollLayer,
  pollScene,
  pressButton,
  readScene,
  STILL,
  VIEWER,
  waitForAlert,
} from '../support/viewer.ts';

const openPage = serveProject();
const { openViewer } = createOpeners(openPage);

const SLIDE_DURATION_MS = 15_000;
const FLAT_METABALLS = 'effect=metaballs&style=flat';

describe('start-up', () => {
  test('the first frame is drawn without React', async () => {
    const page = await openViewer('effect=plasma');
    const withheldUrls = [];
    await page.route('**/*.js', async (route) => {
      const response = await route.fetch();
      if ((await response.text()).includes('react.transitional.element')) withheldUrls.push(response.url());
      else await route.fulfill({ response });
    });
    await page.reload({ waitUntil: 'commit' });
    await expectStageToShow(page, plasma());
    await expect.poll(() => withheldUrls, POLL_OPTIONS).not.toHaveLength(0);
    expect(await page.locator('#app > *').count()).toBe(0);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });

  test('the bare address is the gallery, a preview opens its preset, and Back returns', async () => {
    const page = await openPage(VIEWER, STILL);
    const card = getButton(page, 'Aurora');
    await card.scrollIntoViewIfNeeded();
    await card.locator('img').waitFor();
    const isGreen = (red, green) => green > red + 60;
    await expect
      .poll(async () => getPixelFraction(await takeScreenshot(card), isGreen), POLL_OPTIONS)
      .toBeGreaterThan(0.1);
    expect(getFragment(page)).toBe('');
    await card.click();
    await pollFragment(page).toBe('preset=aurora');
    await expectStageToShow(page, presets.aurora);
    await page.goBack();
    await page.getByRole('main', { name: 'Gallery' }).waitFor();
    expect(getFragment(page)).toBe('');
    await pressButton(page, 'Watch');
    await pollFragment(page).toBe('effect=plasma&style=waves');
    await expectStageToShow(page, plasma());
  });
});

describe('keys', () => {
  test.each(PLAYBACK_STATES)('they work after a preset is chosen from the menu, while %s', async (state, options) => {
    const page = await openViewer('effect=plasma', options);
    await chooseMenuItem(page, 'Style or preset', 'Aurora');
    await page.getByRole('menu').waitFor({ state: 'detached' });
    await page.keyboard.press('c');
    await pollFragment(page).toBe('preset=aurora&cycle');
    await page.keyboard.press('c');
    await page.keyboard.press('n');
    await pollFragment(page).not.toContain('aurora');
    await page.keyboard.press('ArrowLeft');
    await pollFragment(page).toBe('preset=aurora');
    await page.keyboard.press('Space');
    await getButton(page, state === 'playing' ? 'Play' : 'Pause').waitFor();
    expect(await page.getByRole('menu').count()).toBe(0);
  });

  test('Space pauses after a click, and activates a button that was reached with Tab', async () => {
    const page = await openViewer(FLAT_METABALLS);
    await pressButton(page, 'Next');
    await page.keyboard.press('Space');
    await getButton(page, 'Pause').waitFor();
    expect(getFragment(page)).toBe('effect=metaballs&style=outline');
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Space');
    await pollFragment(page).toBe(FLAT_METABALLS);
  });

  test('I shows the frame rate and the native resolution, and B opens the benchmark', async () => {
    const page = await openViewer(FLAT_METABALLS, { deviceScaleFactor: 1.5 });
    await page.keyboard.press('i');
    await page.getByText(/^\d+ fps · 600 × 450$/).waitFor();
    await page.keyboard.press('Space');
    await page.getByText('paused · 600 × 450').waitFor();
    await page.keyboard.press('b');
    await page.waitForURL('**/any/base/path/benchmark.html');
  });
});

test('in full screen the screen stays awake, and the faded toolbar takes no tap', async () => {
  const page = await openViewer(FLAT_METABALLS, { ...STILL, ...PHONE });
  await page.evaluate(() => {
    const request = navigator.wakeLock.request.bind(navigator.wakeLock);
    navigator.wakeLock.request = (lockType) => request(Object.assign(window, { lockType }).lockType);
  });
  const readState = () =>
    page.evaluate(() => ({
      opacity: getComputedStyle(document.getElementById('toolbar')).opacity,
      cursor: getComputedStyle(document.body).cursor,
      lockType: window.lockType,
    }));
  await page.keyboard.press('f');
  await expect.poll(readState, POLL_OPTIONS).toEqual({ opacity: '0', cursor: 'none', lockType: 'screen' });
  const { x, y } = await getButton(page, 'Next').boundingBox();
  await page.touchscreen.tap(x + 20, y + 20);
  await expect.poll(readState, POLL_OPTIONS).toEqual({ opacity: '1', cursor: 'auto', lockType: 'screen' });
  expect(getFragment(page)).toBe(FLAT_METABALLS);
});

describe('the address', () => {
  test('it follows Back, and is restored after an invalid link', async () => {
    const page = await openViewer('effect=fire&style=tongues');
    await page.evaluate("location.hash = 'preset=Aurora'");
    await pollFragment(page).toBe('preset=aurora');
    await page.goBack();
    await expectStageToShow(page, fire({ style: 'tongues' }));
    for (const [fragment, message] of [
      ['scene=eJzLSM3', 'damaged or truncated'],
      ['effect=smoke', `The link's effect must be one of "plasma"`],
    ]) {
      await page.evaluate(`location.hash = '${fragment}'`);
      await waitForAlert(page, message);
      await pollFragment(page).toBe('effect=fire&style=tongues');
    }
    await expectStageToShow(page, fire({ style: 'tongues' }));
  });

  test('a page that opens on a damaged link gets the address of what it shows', async () => {
    const page = await openViewer('scene=!');
    await waitForAlert(page, 'damaged or truncated');
    expect(getFragment(page)).toBe('effect=plasma&style=waves');
  });

  test('&cycle starts and stops cycling in an open tab, which says why it waits while paused', async () => {
    const page = await openViewer('preset=aurora');
    await page.clock.install();
    await page.evaluate("location.hash = 'preset=aurora&cycle'");
    await page.getByText('Cycling waits while playback is paused').waitFor();
    await page.clock.fastForward(SLIDE_DURATION_MS);
    expect(getFragment(page)).toBe('preset=aurora&cycle');
    await pressButton(page, 'Resume');
    await page.clock.fastForward(SLIDE_DURATION_MS);
    const nextEntry = PRESET_ENTRIES[PRESET_ENTRIES.findIndex(({ name }) => name === 'aurora') + 1];
    await pollFragment(page).toBe(`${nextEntry.fragment}&cycle`);
    await page.evaluate("location.hash = 'preset=aurora'");
    await page.getByRole('button', { name: 'Cycle through presets', pressed: false }).waitFor();
  });
});

describe('dropped files', () => {
  test('a scene stops cycling, and can be undone in the viewer', async () => {
    const page = await openViewer('preset=aurora&cycle', {});
    const scene = metaballs({ count: 3, look: 'flat' });
    await dropFile(page, 'scene.json', stringifyScene(scene));
    await waitForAlert(page, 'Opened scene.json');
    await pollFragment(page).toMatch(/^scene=[\w-]+$/);
    await pollLayer(page).toEqual(scene);
    await page.keyboard.press('Control+z');
    await pollFragment(page).toBe('preset=aurora');
  });

  test('a palette and its link work without the APIs that Safari 16.4, Chrome 111 or Firefox 114 lack', async () => {
    const page = await openViewer(FLAT_METABALLS);
    await page.addInitScript(() => {
      const newApis = [
        [Array.prototype, 'with', 'toSorted', 'toSpliced', 'toReversed'],
        [Uint8Array.prototype, 'toBase64', 'toHex'],
        [Uint8Array, 'fromBase64'],
        [Blob.prototype, 'bytes'],
        [Response.prototype, 'bytes'],
        [Promise, 'withResolvers'],
        [Map, 'groupBy'],
        [AbortSignal, 'any'],
      ];
      for (const [owner, ...names] of newApis) for (const name of names) delete owner[name];
    });
    await page.reload();
    await page.locator('#toolbar').waitFor();
    await dropFile(page, 'two.hex', '00FF00\r\n0000FF\r\n');
    await pollFragment(page).toMatch(/^scene=[\w-]+$/);
    await page.reload();
    await expectStageToShow(page, metaballs({ look: 'flat', palette: ['#00ff00', '#0000ff'] }));
  });

  test('an empty list, a table of numbers and invalid files leave the scene unchanged', async () => {
    const page = await openViewer(FLAT_METABALLS);
    await dropFile(page, 'empty.json', '[]');
    await waitForAlert(page, 'empty.json: The file has no layers to draw');
    await dropFile(page, '<b>.gpl', 'GIMP Palette\n0 0 300');
    await waitForAlert(page, /^<b>\.gpl: Line 2/);
    await dropFile(page, 'fire.json', '[{ "effect": "fire", "fuel": [{ "x": 99 }] }]');
    await waitForAlert(page, 'fire.json: Layer 1 › Fuel 1 › X must be a number');
    await dropFile(page, 'sales.csv', '10,20,30\n40,50,60\n');
    await page.getByRole('dialog', { name: 'Use sales.csv as…' }).waitFor();
    await page.keyboard.press('Escape');
    await expectStageToShow(page, metaballs({ look: 'flat' }));
    expect(getFragment(page)).toBe(FLAT_METABALLS);
  });

  test('a picture can become a palette, a logo or an image, which survives a reload', async () => {
    const page = await openViewer(FLAT_METABALLS);
    const dropPicture = async (use) => {
      await dropFile(page, 'picture.png', createTestPng());
      await pressButton(page, use);
    };
    await dropPicture('Palette');
    await pollLayer(page).toMatchObject({ palette: ['#0000ff', '#ff0000'] });
    await pressButton(page, 'Undo');
    await pollFragment(page).toBe(FLAT_METABALLS);
    await dropPicture('Logo');
    await pollLayer(page).toMatchObject({ sources: [{ shape: { rings: [expect.any(Array)] } }] });
    await dropPicture('Image');
    await pollScene(page).toMatchObject({
      layers: [
        { effect: 'image', source: { width: 64, height: 48 } },
        { effect: 'metaballs', background: 'transparent' },
      ],
    });
    const scene = await readScene(page);
    await page.reload();
    await page.locator('#toolbar').waitFor();
    await expectStageToShow(page, scene);
  });
});
