import { expect, onTestFinished, vi } from 'vitest';
import { mount } from '../../src/index.ts';
import { addHost, POLL_OPTIONS, readCanvasPixels } from './page.ts';

/** WebKitGTK has no WebGL2 in a worker. */
const hasWorkerWebGl = !!new OffscreenCanvas(1, 1).getContext('webgl2');

export const GPU_PATHS = hasWorkerWebGl ? ['gpu', 'worker'] : ['gpu'];
export const RENDER_PATHS = [...GPU_PATHS, 'cpu'];

/** Makes the page's canvases report that WebGL2 is unavailable, until the returned function is called. */
export function disableWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  const spy = vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockImplementation(function (type, ...options) {
    return type === 'webgl2' ? null : getContext.call(this, type, ...options);
  });
  const restore = () => spy.mockRestore();
  onTestFinished(restore);
  return restore;
}

/** Mounts `scene` on one of `RENDER_PATHS` until the test ends, without waiting for the first frame. */
export function startOnPath(path, scene, options = {}, host = addHost()) {
  let pixels;
  const restoreWebGl = path === 'cpu' ? disableWebGl() : undefined;
  // The drawing buffer of the page's thread is readable only until it is composited.
  const onFrame = () => {
    pixels = readCanvasPixels(player.canvas);
  };
  const player = mount(host, scene, { worker: path === 'worker', resolution: 'native', onFrame, ...options });
  restoreWebGl?.();
  onTestFinished(player.dispose);
  const getPixels = () => pixels ?? readCanvasPixels(player.canvas);
  return { player, host, getPixels, getColor: () => [...getPixels().subarray(0, 4)] };
}

/** Like `startOnPath`, but resolves when the first frame can be read. */
export async function mountOnPath(path, ...args) {
  const mounted = startOnPath(path, ...args);
  await mounted.player.ready;
  expect(mounted.player.path).toBe(path);
  // In Firefox, a canvas that a worker controls reports its default size until shortly after the first frame.
  await expect
    .poll(() => [mounted.player.canvas.width, mounted.player.canvas.height], POLL_OPTIONS)
    .not.toEqual([300, 150]);
  await expect.poll(() => mounted.getPixels().some(Boolean), POLL_OPTIONS).toBe(true);
  return mounted;
}
