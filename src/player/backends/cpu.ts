import { unpremultiply } from '../../color/unpremultiply.ts';
import { type Canvas, resizeCanvas } from '../../gl/canvas.ts';
import { CpuSceneRenderer } from '../../render/cpu-scene-renderer.ts';
import type { Fade, RenderBackend } from './render-backend.ts';

function copyCanvas(canvas: Canvas): OffscreenCanvas {
  const copy = new OffscreenCanvas(canvas.width, canvas.height);
  copy.getContext('2d', { willReadFrequently: true })?.drawImage(canvas, 0, 0);
  return copy;
}

/** Draws at a low resolution with the CPU implementations. A fade starts from a still copy of the last frame. */
export function createCpuBackend(canvas: Canvas, maxDutyCycle: number): RenderBackend {
  // `willReadFrequently` selects a software canvas, which a GPU reset does not clear.
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const renderer = new CpuSceneRenderer();
  let currentFade: Fade | undefined;
  let outgoingImage: OffscreenCanvas | undefined;

  return {
    maxPixelCount: 400 * 225,
    maxSideLength: 2048,
    maxDutyCycle,
    draw(scene, request, fade) {
      const { width, height } = request;
      const image = new ImageData(unpremultiply(renderer.render(scene, request)), width);
      if (fade !== currentFade) outgoingImage = fade && copyCanvas(canvas);
      currentFade = fade;
      resizeCanvas(canvas, width, height);
      context.putImageData(image, 0, 0);
      if (fade && outgoingImage) {
        // image × (1 − weight) + outgoingImage × weight, in premultiplied colour.
        context.globalAlpha = fade.weight;
        context.globalCompositeOperation = 'destination-out';
        context.fillRect(0, 0, width, height);
        context.globalCompositeOperation = 'lighter';
        context.drawImage(outgoingImage, 0, 0, width, height);
      }
      return true;
    },
    dispose() {
      outgoingImage = undefined;
    },
  };
}
