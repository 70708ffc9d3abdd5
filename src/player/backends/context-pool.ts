import { type Canvas, createCanvas, getWebGl2, loseContext, resizeCanvas } from '../../gl/canvas.ts';
import { Device } from '../../gl/device.ts';
import type { RenderLoopListener } from '../playback-state.ts';

/** Further canvases share one more context. Chrome allows 16 per page, 8 on Android and 4 per worker. */
const MAX_DEDICATED_CONTEXT_COUNT = 3;

/** The time that the browser has to restore a lost context before restoration is requested. */
const RESTORE_REQUEST_DELAY_MS = 500;

interface RefCountedContext {
  readonly device: Device;
  /** One for each user of the context. */
  readonly listeners: Set<RenderLoopListener>;
}

let dedicatedContextCount = 0;
let sharedContext: RefCountedContext | undefined;

function createContext(canvas: Canvas): RefCountedContext | undefined {
  const gl = getWebGl2(canvas, false);
  if (!gl) return undefined;
  const listeners = new Set<RenderLoopListener>();
  const extension = gl.getExtension('WEBGL_lose_context');
  const requestRestoration = (): unknown => listeners.size && gl.isContextLost() && extension?.restoreContext();
  const device = new Device(gl, (isLost) => {
    if (isLost) setTimeout(requestRestoration, RESTORE_REQUEST_DELAY_MS);
    // After a GPU reset, Chromium's `drawImage` reads transparency from a restored canvas until it is resized.
    else resizeCanvas(canvas, 1, 1);
    for (const listener of [...listeners]) listener({ type: isLost ? 'contextlost' : 'contextrestored' });
  });
  return { device, listeners };
}

/**
 * Returns a device that draws to `canvas`, or beyond the context limit to a shared canvas, and the function that
 * releases it. Returns `undefined`, with `canvas` unchanged, if WebGL2 is unavailable.
 */
export function acquireDevice(canvas: Canvas, listener: RenderLoopListener): [Device, release: () => void] | undefined {
  const isDedicated = dedicatedContextCount < MAX_DEDICATED_CONTEXT_COUNT;
  if (!isDedicated && (!sharedContext || sharedContext.device.gl.isContextLost()))
    sharedContext = createContext(createCanvas(1, 1));
  const context = isDedicated ? createContext(canvas) : sharedContext;
  if (!context) return undefined;
  const { device, listeners } = context;
  dedicatedContextCount += Number(isDedicated);
  listeners.add(listener);
  const release = (): void => {
    dedicatedContextCount -= Number(isDedicated);
    listeners.delete(listener);
    if (listeners.size > 0) return;
    device.dispose();
    loseContext(device.gl);
  };
  return [device, release];
}
