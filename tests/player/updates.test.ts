import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { group, image, metaballs, plasma, tween } from '../../src/index.ts';
import { renderGpu } from '../support/gpu.ts';
import { addHost, countFrameRequests, createSolidScene, POLL_OPTIONS, sleep } from '../support/page.ts';
import { mountOnPath, RENDER_PATHS } from '../support/paths.ts';
import { getMeanDifference } from '../support/pixels.ts';

const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];

/** A pixel-sized marker in the top left corner shows when a revision has been drawn, even if the rest is unchanged. */
const createMarker = (color) =>
  metaballs({ count: 0, background: color, mask: { shape: 'box', x: 0, y: 0, width: 0.06, height: 0.06 } });

describe.each(RENDER_PATHS)('on the %s path', (path) => {
  const renderReference = (scene, { canvas: { width, height } }, time) =>
    (path === 'cpu' ? renderCpu : renderGpu)(scene, { width, height, time });

  test('update merges parameters into the layer at an index, and clamps numbers at any depth', async () => {
    const createScene = (opacity, radius, count) => [
      plasma(),
      metaballs({ opacity, count, background: 'transparent', sources: [{ x: 0.3, radius: 0.2 }, { radius }] }),
    ];
    const { player, getPixels } = await mountOnPath(path, createScene(0.2, 0.3, 0), { paused: true, time: 1 });
    const sources = [{ x: 0.3, radius: 0.2 }, { radius: -0.1 }];
    player.update({ opacity: 1.2, count: 2.6, sources }, { layer: 1 });
    const expected = renderReference(createScene(1, 0, 3), player, 1);
    await expect.poll(() => getMeanDifference(getPixels(), expected), POLL_OPTIONS).toBe(0);
    await expect.poll(countFrameRequests, POLL_OPTIONS).toBe(0);
  });

  test('an eased update passes through intermediate values, and a later write takes over', async () => {
    const { player, getColor } = await mountOnPath(path, createSolidScene('#f00'));
    player.update({ background: '#00f' }, { duration: 60 });
    await expect.poll(() => getColor()[2], POLL_OPTIONS).toBeGreaterThan(1);
    expect(getColor()[0]).toBeGreaterThan(100);
    player.update({ background: '#0f0' }, { duration: 0.1 });
    await expect.poll(getColor, POLL_OPTIONS).toEqual(GREEN);
    await expect.poll(countFrameRequests, POLL_OPTIONS).toBe(0);
    expect(getColor()).toEqual(GREEN);
  });

  test.each([
    ['set', (layer) => layer, (player, scene) => player.set(scene)],
    ['update', (layer) => layer, (player, [layer]) => player.update({ speed: layer.speed })],
    ['set in a group', (layer) => group({ layers: [layer], speed: 2 }), (player, scene) => player.set(scene)],
  ])('%s keeps the phase of a layer whose speed changes, until a seek', async (_, wrapLayer, applyScene) => {
    const createScene = (speed) => [wrapLayer(plasma({ speed })), createMarker('#f00')];
    const { player, getPixels, getColor } = await mountOnPath(path, createScene(1), { paused: true, time: 60 });
    const before = getPixels();
    applyScene(player, createScene(1.2));
    player.update({ background: '#00f' }, { layer: 1 });
    await expect.poll(getColor, POLL_OPTIONS).toEqual(BLUE);
    expect(getMeanDifference(getPixels(), before)).toBeLessThan(0.3);

    player.update({ background: '#f00' }, { layer: 1 });
    player.seek(60);
    const expected = renderReference(createScene(1.2), player, 60);
    expect(getMeanDifference(expected, before)).toBeGreaterThan(10);
    await expect.poll(() => getMeanDifference(getPixels(), expected), POLL_OPTIONS).toBe(0);
  });

  test('a fade that interrupts a fade starts from the displayed mixture', async () => {
    const { player, getColor } = await mountOnPath(path, createSolidScene('#f00'));
    await expect.poll(() => player.time, POLL_OPTIONS).toBeGreaterThan(0);
    player.set(createSolidScene('#0f0'), { fade: 8 });
    await expect.poll(() => getColor()[1], POLL_OPTIONS).toBeGreaterThan(5);
    player.set(createSolidScene('#00f'), { fade: 6 });
    await expect.poll(() => getColor()[2], POLL_OPTIONS).toBeGreaterThan(1);
    const [red, green, blue, alpha] = getColor();
    expect(red).toBeGreaterThan(green);
    expect(green).toBeGreaterThan(2);
    expect(Math.abs(red + green + blue - 255)).toBeLessThanOrEqual(3);
    expect(alpha).toBeGreaterThanOrEqual(254);
    player.set(createSolidScene('#f00'), { fade: 0.1 });
    await expect.poll(getColor, POLL_OPTIONS).toEqual(RED);
  });
});

test.each([
  ['an unknown name', [{ background: '#00f', colour: 'red' }], 'metaballs has no parameter "colour"'],
  ['NaN', [{ background: '#00f', opacity: Number.NaN }], 'metaballs.opacity must be a number from 0 to 1, not NaN'],
  ['NaN with a duration', [{ opacity: Number.NaN }, { duration: 1 }], 'metaballs.opacity must be a number'],
  ['another effect', [{ effect: 'plasma' }], 'metaballs.effect must be one of "metaballs"'],
  ['a missing layer', [{}, { layer: 1 }], 'options.layer must be less than the layer count, 1, not 1'],
  ['no parameters', [null], 'params must be an object of parameters, not null'],
])('update with %s throws and changes nothing', async (_, args, message) => {
  const { player, getColor } = await mountOnPath('gpu', createSolidScene('#f00'));
  expect(() => player.update(...args)).toThrow(message);
  player.seek(0);
  expect(getColor()).toEqual(RED);
});

test('any number of updates within a frame cost one draw', async () => {
  const onFrame = vi.fn();
  const { player } = await mountOnPath('gpu', plasma(), { paused: true, onFrame });
  onFrame.mockClear();
  for (let index = 0; index < 100; index++) player.update({ rotation: index });
  while (onFrame.mock.calls.length === 0) await new Promise(requestAnimationFrame);
  expect(onFrame).toHaveBeenCalledTimes(1);
});

test('a transition that is retargeted on every frame advances', async () => {
  const { player, getColor } = await mountOnPath('gpu', createSolidScene('#f00'));
  for (let frame = 0; frame < 600 && getColor()[2] < 200; frame++) {
    player.update({ background: '#00f' }, { duration: 0.3 });
    await new Promise(requestAnimationFrame);
  }
  expect(getColor()[2]).toBeGreaterThanOrEqual(200);
});

test.each([
  ['set cancels it', (player) => player.set(createSolidScene('#0f0')), GREEN],
  ['an immediate update cancels it', (player) => player.update({ background: '#0f0' }), GREEN],
  ['a seek completes it', (player) => player.seek(0), BLUE],
])('during a transition, %s', async (_, interrupt, expected) => {
  const { player, getColor } = await mountOnPath('gpu', createSolidScene('#f00'));
  player.update({ background: '#00f' }, { duration: 3600 });
  interrupt(player);
  await sleep(100);
  await expect.poll(countFrameRequests, POLL_OPTIONS).toBe(0);
  await expect.poll(getColor, POLL_OPTIONS).toEqual(expected);
});

test('a transition ends on a colour that still follows the page', async () => {
  const host = addHost('width:9px;height:9px;--brand:#0f0');
  const { player, getColor } = await mountOnPath('gpu', createSolidScene('#f00'), {}, host);
  player.update({ background: 'var(--brand)' }, { duration: 0.05 });
  await expect.poll(getColor, POLL_OPTIONS).toEqual(GREEN);
  await expect.poll(countFrameRequests, POLL_OPTIONS).toBe(0);
  host.style.setProperty('--brand', '#00f');
  await expect.poll(getColor, POLL_OPTIONS).toEqual(BLUE);
});

test('a value that cannot be interpolated is cross-faded', async () => {
  const { player, getColor } = await mountOnPath('gpu', plasma({ palette: ['#f00'] }));
  await expect.poll(() => player.time, POLL_OPTIONS).toBeGreaterThan(0);
  player.update({ palette: ['#00f', '#00f'] }, { duration: 10 });
  await expect.poll(() => getColor()[2], POLL_OPTIONS).toBeGreaterThan(3);
  expect(getColor()[0]).toBeGreaterThan(100);
});

test.each([
  ['a looping scene', (speed) => ({ layers: [plasma({ speed })], duration: 7 })],
  ['a layer with a speed track', (speed) => plasma({ speed: tween({ from: speed, to: 2, duration: 100 }) })],
  [
    'a layer that moves to another index',
    (speed) => [...(speed > 1 ? [createSolidScene('#000')] : []), plasma({ speed })],
  ],
])('set keeps the phase of %s', async (_, createScene) => {
  const { player, getPixels } = await mountOnPath('gpu', createScene(1), { paused: true, time: 60 });
  const before = getPixels();
  const drawn = new Promise((resolve) => player.settleCallbacks.push(resolve));
  player.set(createScene(1.7));
  await drawn;
  expect(getMeanDifference(getPixels(), before)).toBeLessThan(0.1);
});

test("an image's pixels are posted to the worker once", async () => {
  const source = { width: 1, height: 1, data: Uint8ClampedArray.from(RED) };
  const postMessage = vi.spyOn(Worker.prototype, 'postMessage');
  onTestFinished(() => postMessage.mockRestore());
  const { player, getColor } = await mountOnPath('cpu', image({ source }));
  player.update({ opacity: 0.5 });
  player.set([createSolidScene('#00f'), group({ layers: [image({ source, fit: 'contain', opacity: 0 })] })]);
  await expect.poll(getColor, POLL_OPTIONS).toEqual(BLUE);
  expect(postMessage.mock.calls.filter(([message]) => JSON.stringify(message).includes('"data"'))).toHaveLength(1);
});
