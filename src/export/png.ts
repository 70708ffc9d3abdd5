import { readImageData } from '../gl/readback.ts';
import { registerBuiltInGpuEffects } from '../manifest/gpu.ts';
import { type Scene, validateScene } from '../scene/validate.ts';
import { timeSchema } from '../schema/animated.ts';
import { withDefault } from '../schema/primitives.ts';
import { type Inputs, validateObject } from '../schema/validation.ts';
import { imageSideSchema, OffscreenRenderer } from './offscreen-renderer.ts';

const pngOptions = { width: imageSideSchema, height: imageSideSchema, time: withDefault(timeSchema, 0) };

export type PngOptions = Inputs<typeof pngOptions>;

/** Renders one frame as a PNG file with an alpha channel. */
export async function exportPng(scene: Scene, options: PngOptions): Promise<Blob> {
  const { width, height, time } = validateObject(pngOptions, options, 'options');
  registerBuiltInGpuEffects();
  const validatedScene = validateScene(scene);
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new RangeError(`This browser cannot create a ${width}×${height} canvas; 4096×4096 would work`);
  const renderer = new OffscreenRenderer(width, height);
  try {
    renderer.render(validatedScene, time);
    const pixels = readImageData(renderer.device.gl, renderer.target.framebuffer, width, height);
    context.putImageData(new ImageData(pixels, width), 0, 0);
  } finally {
    renderer.dispose();
  }
  return canvas.convertToBlob({ type: 'image/png' });
}
