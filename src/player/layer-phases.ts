import type { Clock } from '../animation/clock.ts';
import type { LayerPhase, LayerPhases } from '../scene/frame.ts';
import { flattenLayers, getEffectSchema, type ValidatedLayer } from '../scene/layer.ts';
import { getLayerTimeline } from '../scene/timeline.ts';
import type { ValidatedScene } from '../scene/validate.ts';
import { isDeepEqual } from '../util/memoize.ts';
import type { SceneRevision } from './playback-state.ts';

/** Returns the clock of `layer`, given the clock of its scene or group. */
type ClockVisitor = (layer: ValidatedLayer, time: number, duration: number) => Clock;

/** Visits layers depth first. The children of a group take the group's clock as their time. */
function visitClocks({ layers, duration = 0 }: ValidatedScene, time: number, visit: ClockVisitor): void {
  for (const layer of layers) {
    const { elapsed, loopDuration } = visit(layer, time, duration);
    visitClocks({ layers: getEffectSchema(layer).getChildren?.(layer) ?? [], duration: loopDuration }, elapsed, visit);
  }
}

/** The criteria for a layer's predecessor, in order of priority. */
const PREDECESSOR_CRITERIA: readonly ((a: ValidatedLayer, b: ValidatedLayer) => boolean)[] = [
  Object.is,
  isDeepEqual,
  (a, b) => a.effect === b.effect,
];

/**
 * Returns the phases with which each layer of `scene` has the same clock at `sceneTime` as its predecessor in
 * `previous`. Layers are paired one to one and in order, so inserting or removing a layer does not affect the others.
 */
export function computeContinuousPhases(
  previous: SceneRevision,
  scene: ValidatedScene,
  sceneTime: number,
): LayerPhases {
  const candidates: { layer: ValidatedLayer; clock: Clock }[] = [];
  visitClocks(previous.scene, sceneTime, (layer, time, duration) => {
    const clock = getLayerTimeline(layer, duration, previous.phases?.get(layer)).evaluateClock(time);
    candidates.push({ layer, clock });
    return clock;
  });

  const layers = flattenLayers(scene.layers);
  const previousClocks: (Clock | undefined)[] = [];
  for (const isMatch of PREDECESSOR_CRITERIA) {
    layers.forEach((layer, index) => {
      const matchIndex = previousClocks[index] ? -1 : candidates.findIndex((other) => isMatch(layer, other.layer));
      if (matchIndex >= 0) previousClocks[index] = candidates.splice(matchIndex, 1)[0].clock;
    });
  }

  const phases = new Map<ValidatedLayer, LayerPhase>();
  let index = 0;
  visitClocks(scene, sceneTime, (layer, time, duration) => {
    const pureClock = getLayerTimeline(layer, duration).evaluateClock(time);
    const clock = previousClocks[index++] ?? pureClock;
    const offset = clock.elapsed - pureClock.elapsed;
    // Motions are rounded to whole cycles per loop, so a loop whose length followed `speed` would jump.
    const loopDuration = (previous.scene.duration === scene.duration && clock.loopDuration) || pureClock.loopDuration;
    if (offset || loopDuration !== pureClock.loopDuration) phases.set(layer, { offset, loopDuration });
    return getLayerTimeline(layer, duration, phases.get(layer)).evaluateClock(time);
  });
  return phases;
}
