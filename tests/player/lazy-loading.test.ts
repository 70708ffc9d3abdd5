import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findGpuEffect } from '../../src/effects/common/gpu-effect.ts';
import '../../src/element.ts';
import { parseScene } from '../../src/files/scene.ts';
import { mount } from '../../src/player/mount.ts';
import { Glowfield } from '../../src/react.ts';
import { addHost, POLL_OPTIONS, readCanvasPixels } from '../support/dom.ts';

// This file imports no effect, and each test uses a different one, so each has to load its own by name.

const isEffectLoaded = (effect) => !!findGpuEffect({ effect });

function expectImage(player) {
  player.seek(1);
  expect(new Set(readCanvasPixels(player.canvas)).size).toBeGreaterThan(20);
}

test('the element loads the effect that it names, and no other', async () => {
  expect(isEffectLoaded('plasma')).toBe(false);
  const field = addHost('', '<glow-field effect="plasma" style="width:40px;height:30px"></glow-field>').firstChild;
  await field.ready;
  expectImage(field.player);
  expect(['fire', 'metaballs', 'blobs', 'blur'].filter(isEffectLoaded)).toEqual([]);
});

test('the component loads the effects and filters in a group', async () => {
  expect(['fire', 'group', 'blur'].filter(isEffectLoaded)).toEqual([]);
  const root = createRoot(addHost());
  onTestFinished(() => root.unmount());
  const onReady = vi.fn();
  const scene = { effect: 'group', layers: [{ effect: 'fire' }, { effect: 'blur' }] };
  root.render(createElement(Glowfield, { scene, onReady, style: { height: 30 } }));
  await expect.poll(() => onReady.mock.calls.length, POLL_OPTIONS).toBe(1);
  expectImage(onReady.mock.calls[0][0]);
});

test('mount loads the renderer for a scene from parseScene', async () => {
  const scene = await parseScene('{ "format": "glowfield", "version": 1, "layers": [{ "effect": "metaballs" }] }');
  expect(isEffectLoaded('metaballs')).toBe(false);
  const player = mount(addHost(), scene);
  onTestFinished(player.dispose);
  await player.ready;
  expectImage(player);
});

test('an invalid scene is rejected at once, and does not unload what a running player has loaded', async () => {
  const [field, invalidField] = addHost(
    '',
    '<glow-field effect-style="mesh" style="height:30px"></glow-field>'.repeat(2),
  ).children;
  await Promise.all([field.ready, invalidField.ready]);
  const loadedEffect = findGpuEffect({ effect: 'plasma' });
  const cyclic = { effect: 'group', layers: [{ effect: 'unknown' }] };
  cyclic.layers.push(cyclic, cyclic);
  const messages = [];
  invalidField.addEventListener('error', (event) => [event.preventDefault(), messages.push(event.message)]);
  invalidField.scene = cyclic;
  await invalidField.ready;
  expect(messages).toEqual([expect.stringContaining('at most 64 layers')]);
  expect(findGpuEffect({ effect: 'plasma' })).toBe(loadedEffect);
});
