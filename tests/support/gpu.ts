import { expect } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { createRenderer } from '../../src/index.ts';
import { getMatchingPixelFraction } from './pixels.ts';

const canvas = document.createElement('canvas');
const renderer = createRenderer(canvas);
const gl = canvas.getContext('webgl2');

/** A frame from one renderer that a file's tests share, so that stale state from an earlier scene would show. */
export function renderGpu(scene, { width, height, time = 0 }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  renderer.render(scene, time);
  const pixels = renderer.readPixels();
  expect(gl.getError(), 'a WebGL error').toBe(gl.NO_ERROR);
  return pixels;
}

/** The fraction of pixels on which the GPU is within `levels` of the CPU. */
export function measureAgreement(scene, request, levels) {
  return getMatchingPixelFraction(renderGpu(scene, request), renderCpu(scene, request), levels);
}

/** Counts the objects that real contexts have created and not deleted, until `stop` is called. */
export function trackGlObjects() {
  const prototype = WebGL2RenderingContext.prototype;
  const originals = {};
  const counter = { live: new Set(), createdCount: 0, stop: () => Object.assign(prototype, originals) };
  for (const kind of ['Texture', 'Framebuffer', 'Program', 'Shader', 'Buffer']) {
    const [create, remove] = [`create${kind}`, `delete${kind}`];
    Object.assign(originals, { [create]: prototype[create], [remove]: prototype[remove] });
    prototype[create] = function (...args) {
      const object = originals[create].apply(this, args);
      counter.live.add(object);
      counter.createdCount++;
      return object;
    };
    prototype[remove] = function (object) {
      counter.live.delete(object);
      originals[remove].call(this, object);
    };
  }
  return counter;
}

export function waitForEvent(target, type) {
  return new Promise((resolve) => target.addEventListener(type, () => setTimeout(resolve), { once: true }));
}
