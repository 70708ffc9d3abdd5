import type { Scene } from '../scene/validate.ts';

/** Renders single frames on request, on the GPU or on the CPU. */
export interface Renderer {
  /** Renders `scene` at `time` seconds. If the scene is invalid, it throws and the previous frame is unchanged. */
  render(scene: Scene, time?: number): void;
  /** A copy of the last frame: RGBA as in `ImageData`, top row first. */
  readPixels(): Uint8ClampedArray<ArrayBuffer>;
  dispose(): void;
}

export function assertNotDisposed(isDisposed: boolean, objectName: string): void {
  if (isDisposed) throw new Error(`This ${objectName} has been disposed`);
}
