import { type Canvas, getWebGl2 } from '../gl/canvas.ts';
import { Device } from '../gl/device.ts';
import { readImageData } from '../gl/readback.ts';
import { registerBuiltInGpuEffects } from '../manifest/gpu.ts';
import { type ValidatedScene, validateScene, validateTime } from '../scene/validate.ts';
import { throwValidationError } from '../schema/validation.ts';
import { CompositingSceneRenderer } from './compositing-scene-renderer.ts';
import { assertNotDisposed, type Renderer } from './renderer.ts';

/** Browsers silently shrink an oversized drawing buffer, which would crop the image. */
function assertDrawingBufferSize(gl: WebGL2RenderingContext): void {
  const { width, height } = gl.canvas;
  if (gl.isContextLost() || (gl.drawingBufferWidth >= width && gl.drawingBufferHeight >= height)) return;
  throw new RangeError(
    `The canvas is ${width}×${height}, but its drawing buffer is only ${gl.drawingBufferWidth}×${gl.drawingBufferHeight}`,
  );
}

/** Creates a WebGL2 context on `canvas` and renders to it on request, at the canvas's own width and height. */
export function createRenderer(canvas: Canvas): Renderer {
  if (typeof canvas?.getContext !== 'function') {
    throwValidationError('canvas', 'a canvas element or an OffscreenCanvas', canvas);
  }
  const gl = getWebGl2(canvas, true);
  if (!gl) throw new Error('No WebGL2 context: the browser lacks WebGL2, or the canvas has another kind of context');
  registerBuiltInGpuEffects();
  const device = new Device(gl, renderCurrentFrame);
  const sceneRenderer = new CompositingSceneRenderer(device);
  let currentScene: ValidatedScene = { layers: [] };
  let currentTime = 0;
  let isDisposed = false;

  function renderCurrentFrame(): void {
    sceneRenderer.render(currentScene, { time: currentTime, width: canvas.width, height: canvas.height });
  }

  return {
    render(scene, time = 0) {
      assertNotDisposed(isDisposed, 'renderer');
      assertDrawingBufferSize(gl);
      validateTime(time);
      currentScene = validateScene(scene);
      currentTime = time;
      renderCurrentFrame();
    },
    readPixels() {
      assertNotDisposed(isDisposed, 'renderer');
      return readImageData(gl, null, canvas.width, canvas.height);
    },
    dispose() {
      isDisposed = true;
      sceneRenderer.dispose();
      device.dispose();
    },
  };
}
