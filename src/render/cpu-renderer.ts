import { unpremultiply } from '../color/unpremultiply.ts';
import { type Scene, validateTime } from '../scene/validate.ts';
import { constantIntegerSchema, objectSchema } from '../schema/primitives.ts';
import { isRecord, throwValidationError } from '../schema/validation.ts';
import { CpuSceneRenderer, validateCpuScene } from './cpu-scene-renderer.ts';
import { assertNotDisposed, type Renderer } from './renderer.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

const sizeSchema = objectSchema({ width: constantIntegerSchema(1, 16384), height: constantIntegerSchema(1, 16384) });

/** A renderer that runs the CPU reference implementations. It keeps simulation state between frames. */
export function createCpuRenderer(size: Size): Renderer {
  const { width, height } = sizeSchema.validate(size, 'size');
  let sceneRenderer: CpuSceneRenderer | undefined = new CpuSceneRenderer();
  let lastFrame: Uint8ClampedArray<ArrayBuffer> | undefined;

  return {
    render(scene, time = 0) {
      assertNotDisposed(!sceneRenderer, 'renderer');
      lastFrame = sceneRenderer?.render(validateCpuScene(scene), { time: validateTime(time), width, height });
    },
    readPixels() {
      assertNotDisposed(!sceneRenderer, 'renderer');
      return lastFrame ? unpremultiply(lastFrame.slice()) : new Uint8ClampedArray(4 * width * height);
    },
    dispose() {
      sceneRenderer = undefined;
      lastFrame = undefined;
    },
  };
}

/** One frame from the reference implementations: RGBA as in `ImageData`, top row first. */
export function renderCpu(scene: Scene, options: Size & { readonly time?: number }): Uint8ClampedArray<ArrayBuffer> {
  if (!isRecord(options as unknown)) throwValidationError('options', 'an object with width, height and time', options);
  const { time, ...size } = options;
  const renderer = createCpuRenderer(size);
  renderer.render(scene, time);
  return renderer.readPixels();
}
