// Helpers that import nothing from the library, and so register no effect.
import { onTestFinished } from 'vitest';

/** A timeout long enough for a loaded machine. */
export const POLL_OPTIONS = { timeout: 30_000, interval: 20 };

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Adds an element to the page until the test ends. */
export function addHost(style = 'width:120px;height:80px', html = '') {
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = style;
  host.innerHTML = html;
  onTestFinished(() => host.remove());
  return host;
}

/** A WebGL canvas on the page's thread is readable only until the browser has composited it. */
export function readCanvasPixels(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

/** Counts the `requestAnimationFrame` calls in 250 ms, after a delay of 200 ms. */
export async function countFrameRequests() {
  await sleep(200);
  const original = window.requestAnimationFrame;
  let count = 0;
  window.requestAnimationFrame = (callback) => {
    count++;
    return original(callback);
  };
  await sleep(250);
  window.requestAnimationFrame = original;
  return count;
}
