import { createElement, createRef, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import '../../src/element.ts';
import { defineEffect } from '../../src/index.ts';
import { Glowfield } from '../../src/react.ts';
import { renderGpu } from '../support/gpu.ts';
import { addHost, POLL_OPTIONS, readCanvasPixels } from '../support/page.ts';
import { disableWebGl, GPU_PATHS, RENDER_PATHS } from '../support/paths.ts';
import { getMeanDifference, getPixelFraction } from '../support/pixels.ts';

function readFrame(player) {
  player.seek(1);
  return readCanvasPixels(player.canvas);
}

function renderReference(scene) {
  return renderGpu(scene, { width: 120 * devicePixelRatio, height: 80 * devicePixelRatio, time: 1 });
}

async function addElement(attributes) {
  const field = addHost(
    'width:120px',
    `<glow-field paused ${attributes}><div style="height:80px">Words</div></glow-field>`,
  ).firstChild;
  await field.ready;
  return field;
}

test('the element draws an outline that is given as JSON', async () => {
  const field = await addElement(`effect="metaballs" color="#fff" sources='[{ "rings": [[0, 0, 1, 0, 1, 1, 0, 1]] }]'`);
  expect(getPixelFraction(readFrame(field.player), (red) => red > 127)).toBeCloseTo((64 * 64) / (120 * 80), 2);
});

test.each([
  ['effect="fire" palette="blue"', { effect: 'fire', palette: 'blue' }],
  ['', { effect: 'plasma' }],
  [
    'effect="FIRE" effect-style="Classic" cell-size="3" crisp',
    { effect: 'fire', style: 'classic', cellSize: 3, crisp: true },
  ],
  [
    'palette="rgb(9, 9, 99), gold teal" warp=" 1.5 "',
    { effect: 'plasma', palette: ['#090963', 'gold', 'teal'], warp: 1.5 },
  ],
  ['palette="teal"', { effect: 'plasma', palette: ['teal'] }],
  ['effect="metaballs" area="0, 0, 0.5, 1"', { effect: 'metaballs', area: [0, 0, 0.5, 1] }],
  [
    `rotation='{ "keys": [{ "time": 0, "value": 0 }, { "time": 2, "value": 90 }] }'`,
    { effect: 'plasma', rotation: 45 },
  ],
  ['preset="dusk" folds="0"', { effect: 'plasma', seed: 3, folds: 0 }],
  [`scene='[{ "effect": "metaballs", "count": 3 }]'`, { effect: 'metaballs', count: 3 }],
])('<glow-field %s>', async (attributes, scene) => {
  const pixels = readFrame((await addElement(attributes)).player);
  expect(getMeanDifference(pixels, renderReference(scene))).toBe(0);
});

test('the element follows its attributes on one player, reports an invalid one, and disposes of the player when removed', async () => {
  const field = await addElement('effect="plasma"');
  const { player } = field;
  field.setAttribute('effect', 'fire');
  await field.ready;
  const errors = [];
  field.addEventListener('error', (event) => [event.preventDefault(), errors.push(event.message)]);
  field.setAttribute('wind', 'strong');
  await field.ready;
  expect(errors).toEqual(['fire.wind must be a number from -1 to 1, not "strong"']);
  expect(field.player).toBe(player);
  const pixels = readFrame(player);
  expect(getMeanDifference(pixels, renderReference({ effect: 'fire' }))).toBe(0);
  field.remove();
  await Promise.resolve();
  expect(field.shadowRoot.querySelector('canvas')).toBe(null);
});

test('React: StrictMode creates one player, and an inline scene restarts nothing', async () => {
  const host = addHost();
  const root = createRoot(host);
  onTestFinished(() => root.unmount());
  const [onReady, onError] = [vi.fn(), vi.fn()];
  const render = (scene, props) => {
    const field = createElement(
      Glowfield,
      { scene, onReady, onError, style: { height: 80 }, pauseButton: ['a', 'b'], ...props },
      'Words',
    );
    flushSync(() => root.render(createElement(StrictMode, null, field)));
  };
  render({ effect: 'fire', palette: ['#000', 'red'] });
  await expect.poll(() => onReady.mock.calls.length, POLL_OPTIONS).toBe(1);
  const [[player]] = onReady.mock.calls;
  const set = vi.spyOn(player, 'set');
  render({ effect: 'fire', palette: ['#000', 'red'] }, { paused: true });
  await expect.poll(() => player.paused, POLL_OPTIONS).toBe(true);
  expect(set).not.toHaveBeenCalled();

  render({ effect: 'plasma' }, { paused: true });
  await expect.poll(() => set.mock.calls.length, POLL_OPTIONS).toBe(1);
  render({ effect: 'smoke' }, { paused: true });
  await expect.poll(() => onError.mock.calls[0]?.[0].message, POLL_OPTIONS).toContain('"smoke"');
  expect([...host.firstChild.shadowRoot.querySelectorAll('canvas')]).toEqual([player.canvas]);
  const expected = renderReference({ effect: 'plasma' });
  await expect.poll(() => getMeanDifference(readFrame(player), expected), POLL_OPTIONS).toBe(0);
  expect(onReady).toHaveBeenCalledTimes(1);
  flushSync(() => root.render(null));
  await expect.poll(() => player.canvas.parentNode.parentNode, POLL_OPTIONS).toBe(null);
});

test.each(RENDER_PATHS)("on the %s path, the element keeps the time and the visitor's pause", async (path) => {
  if (path === 'cpu') disableWebGl();
  const html = `<glow-field pause-button ${path === 'worker' ? 'worker' : ''} style="height:60px"></glow-field>`;
  const field = addHost('width:60px', html).firstChild;
  await field.ready;
  await expect.poll(() => field.shadowRoot.querySelector('button'), POLL_OPTIONS).not.toBeNull();
  await expect.poll(() => field.player.time, POLL_OPTIONS).toBeGreaterThan(0);
  field.shadowRoot.querySelector('button').click();
  const { player } = field;
  const expected = { time: player.time, paused: true, path };

  addHost().append(field);
  await field.ready;
  expect(field.player).toBe(player);
  expect(field.player).toMatchObject(expected);

  field.setAttribute('max-fps', '20');
  await field.ready;
  expect(field.player).toMatchObject(expected);

  field.remove();
  await Promise.resolve();
  addHost().append(field);
  await field.ready;
  expect(field.player).toMatchObject(expected);
});

test('in another document, the element keeps its styles and plays', async () => {
  const field = await addElement('');
  field.removeAttribute('paused');
  const { contentDocument } = addHost('', '<iframe></iframe>').firstChild;
  contentDocument.body.append(field);
  await field.ready;
  expect(getComputedStyle(field).display).toBe('block');
  expect(field.player.canvas.getBoundingClientRect().toJSON()).toEqual(field.getBoundingClientRect().toJSON());
  await expect.poll(() => field.player.time, POLL_OPTIONS).toBeGreaterThan(0);
});

test.each(GPU_PATHS)('on the %s path, the element dispatches an error for a shader that fails', async (path) => {
  const field = await addElement(path === 'worker' ? 'worker' : '');
  const messages = [];
  field.addEventListener('error', (event) => [event.preventDefault(), messages.push(event.message)]);
  field.scene = defineEffect({ name: 'broken', shader: 'nonsense' })();
  await field.ready;
  await expect.poll(() => messages, POLL_OPTIONS).toEqual([expect.stringContaining('failed to compile')]);
});

test('React: ref receives the div, and an inline speed keeps the phase', async () => {
  const host = addHost();
  const root = createRoot(host);
  onTestFinished(() => root.unmount());
  const [ref, onReady] = [createRef(), vi.fn()];
  const render = (speed) => {
    const props = { scene: { effect: 'plasma', speed }, ref, onReady, time: 60, paused: true, style: { height: 40 } };
    flushSync(() => root.render(createElement(Glowfield, props)));
  };
  render(1);
  expect(ref.current).toBe(host.firstChild);
  await expect.poll(() => onReady.mock.calls.length, POLL_OPTIONS).toBe(1);
  const [[player]] = onReady.mock.calls;
  player.seek(60);
  const before = readCanvasPixels(player.canvas);
  const { set } = player;
  const after = await new Promise((resolve) => {
    vi.spyOn(player, 'set').mockImplementation((...args) => {
      set(...args);
      resolve(readCanvasPixels(player.canvas));
    });
    render(1.2);
  });
  expect(getMeanDifference(after, before)).toBeLessThan(0.1);
});
