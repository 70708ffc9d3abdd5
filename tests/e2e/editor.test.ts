import { describe, expect, test } from 'vitest';
import { dither, fire, metaballs, plasma, presets, tween } from '../../src/index.ts';
import { POLL_OPTIONS, serveProject } from '../support/site.ts';
import {
  chooseMenuItem,
  chooseOption,
  createOpeners,
  dragBy,
  getButton,
  getField,
  PHONE,
  PLAYBACK_STATES,
  pollFragment,
  pollLayer,
  pollScene,
  pressButton,
  readScene,
  STILL,
  selectTab,
  toggleSwitch,
  typeText,
  VIEWER,
  waitForAlert,
} from '../support/viewer.ts';

const openPage = serveProject();
const { openViewer, openEditor } = createOpeners(openPage);

const TWO_CIRCLES = metaballs({ look: 'flat', sources: [{ x: 0.3 }, { x: 0.7 }] });

const createTrack = (...keys) => ({ keys: keys.map(([time, value]) => ({ time, value })) });
const getKeyframe = (page, time) => page.getByRole('button', { name: `keyframe at ${time} s` });
const getSliderThumb = (page, label) => page.getByRole('group', { name: label, exact: true }).locator('.slider-thumb');
const selectLayer = (page, name) => page.getByRole('listbox', { name: 'Layers' }).getByRole('option', { name }).click();
const pollFocusedLabel = (page) =>
  expect.poll(
    () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent),
    POLL_OPTIONS,
  );

async function addWord(page, listLabel, word) {
  await chooseMenuItem(page, `Add to ${listLabel}`, 'Text…');
  await page.getByRole('dialog').getByRole('textbox').pressSequentially(word);
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

describe('parameters', () => {
  test.each(PLAYBACK_STATES)('typing, dragging and clicking work beside a track while %s', async (_state, options) => {
    const page = await openEditor(
      { layers: [plasma({ bands: createTrack([0, 1], [1, 8], [2, 1]) })], duration: 2 },
      options,
    );
    await typeText(page, 'Warp', '0.45', { delay: 120 });
    await pollLayer(page).toMatchObject({ warp: 0.45 });
    await pollFocusedLabel(page).toBe('Warp');
    await dragBy(getSliderThumb(page, 'Folds'), -200, 0);
    await pollLayer(page).toMatchObject({ folds: 0 });
    await pressButton(page, 'Undo');
    await pollLayer(page).toMatchObject({ folds: 1, warp: 0.45 });
    await pressButton(page, 'Ocean palette');
    await pollLayer(page).toMatchObject({ palette: 'ocean' });
    await typeText(page, 'Bands', '0.45', { delay: 120 });
    await pollLayer(page).toMatchObject({
      bands: { keys: expect.arrayContaining([expect.objectContaining({ value: 0.45 })]) },
    });
  });

  test('typed colours and numbers are kept, or rejected by their label', async () => {
    const page = await openEditor(TWO_CIRCLES);
    for (const [text, background] of [
      ['0B3D91', '#0B3D91'],
      [' #112233 ', '#112233'],
      ['red', 'red'],
    ]) {
      await typeText(page, 'Background', text);
      await pollLayer(page).toMatchObject({ background });
    }
    await typeText(page, 'Background', 'reddish');
    await waitForAlert(page, 'Background must be a colour such as #0b3d91 or red, not “reddish”');
    await typeText(page, 'Count', 'many');
    await waitForAlert(page, 'Count must be a whole number from 0 to 100,000, not “many”');
    expect(await getField(page, 'Count').inputValue()).toBe('0');
    await pressButton(page, 'Circle 1');
    await typeText(page, 'Charge', '-5');
    await pollLayer(page).toMatchObject({ background: 'red', sources: [{ charge: -5 }, { charge: 1 }] });
  });

  test('the colour picker is opaque, and sets the colour', async () => {
    const page = await openEditor(metaballs({ count: 0, background: '#ff0000' }));
    await pressButton(page, 'Pick Background');
    expect(await page.locator('.popover').evaluate((element) => getComputedStyle(element).backgroundColor)).toMatch(
      /^rgb\(/,
    );
    await dragBy(page.locator('.color-area .color-thumb'), -300, 0);
    await pollLayer(page).toMatchObject({ background: '#ffffff' });
  });

  test.each(['rain', 'ink', 'mercury', 'goldCluster'])('a palette edit recolours %s', async (name) => {
    const page = await openEditor({ ...presets[name], count: 1 });
    await pressButton(page, 'Pick Color 1');
    await typeText(page, 'Color 1', 'lime');
    await pollLayer(page).toMatchObject({ palette: expect.arrayContaining(['lime']) });
    expect((await readScene(page)).layers[0]).not.toHaveProperty('color');
  });

  test("a filter's optional palette is set and cleared", async () => {
    const page = await openEditor('effect=plasma');
    await chooseMenuItem(page, 'Add layer', 'Dither');
    await pressButton(page, 'Ocean palette');
    await pollScene(page).toEqual({ layers: [plasma(), dither({ palette: 'ocean' })] });
    await pressButton(page, 'Clear the palette');
    await pollScene(page).toEqual({ layers: [plasma(), dither()] });
  });

  test('Shuffle keeps keyframes, and Space pauses instead of repeating it', async () => {
    const layer = plasma({
      palette: [tween({ from: 'red', to: 'blue', duration: 2 }), 'black'],
      warp: createTrack([0, 1]),
    });
    const page = await openEditor(layer);
    await pressButton(page, 'Shuffle');
    await pollLayer(page).not.toMatchObject({ seed: 0 });
    await pollLayer(page).toMatchObject({ palette: layer.palette, warp: layer.warp });
    await page.keyboard.press('Space');
    await getButton(page, 'Pause').waitFor();
    await page.keyboard.press('Control+z');
    await pollLayer(page).toEqual(layer);
  });

  test('a style shows only its own controls, and brings its own defaults', async () => {
    const page = await openEditor(fire({ fuel: { radius: 0.1 } }));
    expect(await getField(page, 'Margin').count()).toBe(0);
    await chooseOption(page, 'Style', 'Classic');
    await pollFragment(page).toBe('effect=fire&style=classic');
    await getField(page, 'Margin').waitFor();
    expect(await getField(page, 'Wind').count()).toBe(0);
    await pollFocusedLabel(page).toBe('Style');
  });
});

describe('layers and shapes', () => {
  test('filters, groups and masks are built by path, and Reset keeps an upper layer transparent', async () => {
    const page = await openEditor('effect=plasma');
    await chooseMenuItem(page, 'Add layer', 'Metaballs');
    await typeText(page, 'Count', 2);
    await pressButton(page, 'Reset');
    await pollScene(page).toEqual({ layers: [plasma(), metaballs({ background: 'transparent' })] });
    await chooseOption(page, 'Look', 'Flat');
    await pressButton(page, 'Group layer');
    await chooseMenuItem(page, 'Add layer', 'Pixelate');
    await chooseMenuItem(page, 'Add to Mask', 'Star');
    await toggleSwitch(page, 'Invert mask');
    const filter = { effect: 'pixelate', mask: [{ shape: 'star' }], maskInvert: true };
    await pollScene(page).toMatchObject({ layers: [{}, { effect: 'group', layers: [{ look: 'flat' }, filter] }] });
    await pressButton(page, 'Raise layer');
    await pollScene(page).toMatchObject({ layers: [{}, { layers: [{ effect: 'metaballs' }] }, filter] });
    await pollFocusedLabel(page).toBe('Raise layer');
    await pressButton(page, 'Remove layer');
    await selectLayer(page, 'Group');
    await pressButton(page, 'Remove layer');
    await pollFragment(page).toBe('effect=plasma&style=waves');
  });

  test.each(PLAYBACK_STATES)(
    'a handle selects and moves its source, whose panel stays open, while %s',
    async (_state, options) => {
      const page = await openEditor({ ...TWO_CIRCLES, count: 1 }, options);
      const { width, height } = await page.locator('#stage').boundingBox();
      await dragBy(getButton(page, 'Move Circle 1'), 0.1 * width, -0.2 * height);
      await pollLayer(page).toMatchObject({
        sources: [{ x: expect.closeTo(0.4, 2), y: expect.closeTo(0.3, 2) }, { x: 0.7 }],
      });
      await page.keyboard.press('Shift+ArrowDown');
      await typeText(page, 'Radius', 0.2);
      await pollLayer(page).toMatchObject({ sources: [{ y: expect.closeTo(0.35, 2), radius: 0.2 }, { radius: 0.1 }] });
      expect(await getButton(page, 'Circle 1').getAttribute('aria-expanded')).toBe('true');
      await pressButton(page, 'Remove Circle 2');
      await pollFocusedLabel(page).toBe('Circle 1');
    },
  );

  test('a word after circle fuel is visible, named, and fits a portrait screen', async () => {
    const page = await openEditor(fire({ fuel: { y: 0.9, radius: 0.05 } }), { ...STILL, ...PHONE });
    await addWord(page, 'Fuel', '<b>Glowfield');
    await pollLayer(page).toMatchObject({ fuel: [{ shape: 'circle' }, { shape: { rings: expect.any(Array) } }] });
    const [layer] = (await readScene(page)).layers;
    expect(layer.fuelColor).not.toBe('transparent');
    expect(layer.fuel[1].size).toBeLessThan(1);
    await page.reload();
    await pressButton(page, 'Edit');
    await getButton(page, '“<b>Glowfield”').waitFor();
  });

  test('dragging the stage orbits the camera of blobs', async () => {
    const page = await openViewer({ effect: 'blobs', count: 2 });
    await dragBy(page.locator('#stage'), 80, 30);
    await pollLayer(page).toMatchObject({ yaw: -48, pitch: 12 });
  });
});

describe('the timeline', () => {
  test('keyframes are added, moved, eased, joined and deleted', async () => {
    const page = await openEditor('effect=plasma');
    await pressButton(page, 'Add a keyframe for Bands');
    await page.locator('.ruler-track').click();
    await typeText(page, 'Bands', 3);
    await getKeyframe(page, 5).press('Shift+ArrowLeft');
    await typeText(page, 'Easing', 'cubic-bezier(0, 1, 1, 0)');
    await toggleSwitch(page, 'Loop');
    await page.getByRole('button', { name: 'Join its ends' }).click();
    const keys = [
      { time: 0, value: 1 },
      { time: 4.5, value: 3, easing: 'cubic-bezier(0, 1, 1, 0)' },
      { time: 10, value: 1 },
    ];
    await pollScene(page).toMatchObject({ duration: 10, layers: [{ bands: { keys } }] });
    for (const time of [0, 10, 4.5]) await getKeyframe(page, time).press('Delete');
    await pollLayer(page).toMatchObject({ bands: 3 });
  });

  test.each(PLAYBACK_STATES)(
    'an edit applies to the keyframe that was selected, starting %s',
    async (_state, options) => {
      const page = await openEditor(
        { layers: [plasma({ bands: createTrack([1, 1], [4, 2]) })], duration: 10 },
        options,
      );
      await getKeyframe(page, 1).click();
      await typeText(page, 'Keyframe time', 6, { commitKey: null });
      await getKeyframe(page, 4).click();
      await typeText(page, 'Easing', 'ease-in', { commitKey: null });
      await getKeyframe(page, 6).click();
      await pollLayer(page).toMatchObject({
        bands: {
          keys: [
            { time: 4, value: 2, easing: 'easeIn' },
            { time: 6, value: 1, easing: 'linear' },
          ],
        },
      });
      const { width } = await page.locator('.lane').boundingBox();
      await dragBy(getKeyframe(page, 6), -0.4 * width, 0);
      await typeText(page, 'Bands', 5);
      await pollLayer(page).toMatchObject({
        bands: {
          keys: [
            { time: expect.closeTo(2, 1), value: 5 },
            { time: 4, value: 2 },
          ],
        },
      });
    },
  );

  test('a keyframe beyond the loop is drawn at its own time, and can be edited', async () => {
    const page = await openEditor({ layers: [plasma({ bands: createTrack([4, 1], [8, 2]) })], duration: 4 });
    const lane = await page.locator('.lane').boundingBox();
    const { x, width } = await getKeyframe(page, 8).boundingBox();
    expect((x + width / 2 - lane.x) / lane.width).toBeCloseTo(0.8, 2);
    await getKeyframe(page, 8).click();
    await typeText(page, 'Bands', 5);
    await pollLayer(page).toMatchObject({ bands: createTrack([4, 1], [8, 5]) });
  });
});

test('on a 360 px phone, every target is at least 44 px and nothing is cut off', async () => {
  const page = await openPage(VIEWER, { ...STILL, ...PHONE });
  async function expectUsableLayout() {
    const faults = await page.evaluate(() => {
      const selector = 'button, a, input[type=text], label, [role=tab], [role=option], .slider-track, .ruler-track';
      return [...document.querySelectorAll(selector)].flatMap((element) => {
        const { left, right, width, height } = element.getBoundingClientRect();
        if (width <= 1 || element.closest('[aria-hidden=true]')) return [];
        const name = element.ariaLabel ?? element.textContent;
        return [
          ...(Math.min(width, height) < 43.5 ? [`${name} is ${width}×${height}`] : []),
          ...(left < 0 || right > 360.5 ? [`${name} spans ${left} to ${right}`] : []),
          ...(element.matches('.button') && element.scrollWidth > width + 1 ? [`${name} overflows`] : []),
        ];
      });
    });
    expect(faults).toEqual([]);
  }
  await getButton(page, 'Watch').waitFor();
  await expectUsableLayout();
  await getButton(page, 'Rivals').tap();
  await getButton(page, 'Edit').waitFor();
  await expectUsableLayout();
  await getButton(page, 'Edit').tap();
  await getButton(page, 'Move Circle 3').tap();
  await getButton(page, 'Add a keyframe for Radius').tap();
  await expectUsableLayout();
  await selectTab(page, 'Timeline');
  await getKeyframe(page, 0).tap();
  await expectUsableLayout();
  await selectTab(page, 'Export');
  await expectUsableLayout();
});
