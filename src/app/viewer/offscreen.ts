// Renders scenes away from the stage, for the gallery's previews and the contrast measurement.
import type { Track } from '../../animation/track.ts';
import type { FullScene } from '../../files/scene.ts';
import { getWebGl2, resizeCanvas } from '../../gl/canvas.ts';
import { createRenderer, type Renderer } from '../../index.ts';
import { clamp } from '../../util/scalar.ts';
import { getParamSchemas, hasDefaultValue, listLayers } from './model/layer-tree.ts';
import { isTrack } from './model/params.ts';
import { setValue } from './model/paths.ts';

const canvas = document.createElement('canvas');
let gpuRenderer: Renderer | null | undefined;

/** Multiplies every `cellSize`, which is in canvas pixels, so that a canvas `scale` times as large shows the same image. */
export function scaleCellSizes(scene: FullScene, scale: number): FullScene {
  return listLayers(scene).reduce((scaledScene, { layer, path }) => {
    const schemas = getParamSchemas(layer.effect);
    const metadata = schemas.cellSize?.metadata;
    if (metadata?.kind !== 'integer' || hasDefaultValue(schemas, layer, 'cellSize')) return scaledScene;
    const scaleValue = (value: number): number => clamp(Math.round(scale * value), metadata.min, metadata.max);
    const cellSize = isTrack(layer.cellSize)
      ? { keys: (layer.cellSize as Track<number>).keys.map((key) => ({ ...key, value: scaleValue(key.value) })) }
      : scaleValue(layer.cellSize as number);
    return setValue(scaledScene, [...path, 'cellSize'], cellSize);
  }, scene);
}

/** `scene` must have literal colours. Without WebGL2, it is rendered on the CPU. */
export async function renderImageData(
  scene: FullScene,
  time: number,
  width: number,
  height: number,
): Promise<ImageData> {
  if (gpuRenderer === undefined) gpuRenderer = getWebGl2(canvas, true) && createRenderer(canvas);
  const renderer = gpuRenderer ?? (await import('../../cpu.ts')).createCpuRenderer({ width, height });
  resizeCanvas(canvas, width, height);
  renderer.render(scene, time);
  return new ImageData(renderer.readPixels(), width);
}
