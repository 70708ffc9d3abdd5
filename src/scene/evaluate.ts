import type { Frame, FrameRequest, LayerPhases } from './frame.ts';
import { getEffectSchema, type ValidatedLayer } from './layer.ts';
import { getLayerTimeline } from './timeline.ts';
import type { ValidatedScene } from './validate.ts';

/** Evaluates the tracks and the clock of `layer` at `request.time`. Effects receive parameters only through this. */
export function evaluateLayer(
  layer: ValidatedLayer,
  { duration }: Pick<ValidatedScene, 'duration'>,
  { time, width, height, pointer, resetCount, phases }: FrameRequest,
): Frame<ValidatedLayer> {
  const timeline = getLayerTimeline(layer, duration, phases?.get(layer));
  return {
    params: timeline.evaluateParams(time),
    clock: timeline.evaluateClock(time),
    width,
    height,
    timeline: timeline.keyTimes.length > 0 ? timeline : undefined,
    pointer,
    resetCount,
  };
}

/** Whether the image is constant from `time` onward. */
export function isSceneStatic(scene: ValidatedScene, time: number, phases?: LayerPhases): boolean {
  return scene.layers.every((layer) => {
    const timeline = getLayerTimeline(layer, scene.duration, phases?.get(layer));
    const lastKeyTime = timeline.keyTimes.at(-1);
    if (lastKeyTime !== undefined && (scene.duration || time < lastKeyTime)) return false;
    const params = timeline.evaluateParams(time);
    const children = getEffectSchema(layer).getChildren?.(layer);
    if (children && params.speed !== 0) {
      const { elapsed, loopDuration } = timeline.evaluateClock(time);
      return params.speed > 0 && isSceneStatic({ layers: children, duration: loopDuration }, elapsed, phases);
    }
    return params.speed === 0 || params.opacity === 0 || getEffectSchema(layer).isStatic?.(params);
  });
}
