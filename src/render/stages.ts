import { evaluateLayer } from '../scene/evaluate.ts';
import type { Frame, FrameRequest } from '../scene/frame.ts';
import { type EffectSchema, getEffectSchema, hasMask, type ValidatedLayer } from '../scene/layer.ts';
import type { ValidatedScene } from '../scene/validate.ts';

/** One layer of a list, evaluated for one frame. */
export interface LayerNode {
  readonly index: number;
  readonly layer: ValidatedLayer;
  readonly schema: EffectSchema;
  readonly frame: Frame<ValidatedLayer>;
}

/** Consecutive layers that are composited into one buffer. The first may read the previous stage's buffer. */
export interface Stage {
  readonly nodes: LayerNode[];
  readonly width: number;
  readonly height: number;
}

/** Whether the layer is a filter that is mixed with its input, as opposed to being blended over it. */
export function replacesBackdrop({ schema, layer }: LayerNode): boolean {
  return !!schema.isFilter && layer.blend === 'normal';
}

/** The factor by which the layers below `node` may be rendered smaller, because only its filter shows them. */
function getBackdropDownscale(node: LayerNode, layers: readonly ValidatedLayer[]): number {
  const { index, layer, schema, frame } = node;
  if (!schema.getBackdropDownscale || !replacesBackdrop(node) || layer.opacity !== 1 || hasMask(layer)) return 1;
  const isScalable = layers.slice(0, index).every((below) => getEffectSchema(below).isScalable?.(below));
  return isScalable ? schema.getBackdropDownscale(frame.params, frame.width, frame.height) : 1;
}

/**
 * Evaluates a layer list and splits it before each layer that reads its backdrop. The first stage is empty if the list
 * is, or if it starts with a filter.
 */
export function planStages(scene: ValidatedScene, request: FrameRequest): Stage[] {
  const stages: Stage[] = [{ nodes: [], width: request.width, height: request.height }];
  for (let index = scene.layers.length - 1; index >= 0; index--) {
    const { nodes, width, height } = stages[0];
    const layer = scene.layers[index];
    const schema = getEffectSchema(layer);
    const node = { index, layer, schema, frame: evaluateLayer(layer, scene, { ...request, width, height }) };
    nodes.unshift(node);
    if (!schema.isFilter && !(index > 0 && schema.readsBackdrop?.(layer))) continue;
    const downscale = getBackdropDownscale(node, scene.layers);
    stages.unshift({ nodes: [], width: Math.ceil(width / downscale), height: Math.ceil(height / downscale) });
  }
  return stages;
}

/** For a group, its children as a scene whose time is the group's clock. */
export function getChildScene(
  { layer, schema, frame }: LayerNode,
  request: FrameRequest,
): [scene: ValidatedScene, request: FrameRequest] | undefined {
  const layers = schema.getChildren?.(layer);
  const { clock, width, height } = frame;
  return (
    layers && [
      { layers, duration: clock.loopDuration },
      { ...request, time: clock.elapsed, width, height },
    ]
  );
}
