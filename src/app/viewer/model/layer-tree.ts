// Read-only queries on a scene's layers and their schemas.
import type { FullScene } from '../../../files/scene.ts';
import { effectHelp } from '../../../manifest/help.ts';
import { effectSchemaRegistry } from '../../../scene/layer.ts';
import { layerHelp } from '../../../scene/layer-help.ts';
import type { ObjectHelp } from '../../../schema/help.ts';
import type { ObjectSchema } from '../../../schema/validation.ts';
import { isDeepEqual } from '../../../util/memoize.ts';
import { toSentenceCase } from '../../ui/format.ts';
import { type DataObject, getValue, type ValuePath } from './paths.ts';
import type { HistoryEntry } from './store.ts';

export type EditableLayer = { readonly effect: string; readonly layers?: readonly EditableLayer[] } & DataObject;

export interface LayerNode {
  readonly layer: EditableLayer;
  readonly path: ValuePath;
}

/** Every layer from bottom to top. A group follows its own layers. */
export function listLayers(parent: { readonly layers?: readonly unknown[] }, parentPath: ValuePath = []): LayerNode[] {
  return ((parent.layers ?? []) as EditableLayer[]).flatMap((layer, index) => {
    const path = [...parentPath, 'layers', index];
    return [...listLayers(layer, path), { layer, path }];
  });
}

export function getSelectedLayer({ scene, layerPath }: HistoryEntry): EditableLayer | undefined {
  return getValue(scene, layerPath);
}

/** The selected layer if it satisfies `predicate`, or else the topmost layer that does. */
export function findTargetLayer(
  state: HistoryEntry,
  predicate: (layer: EditableLayer) => boolean,
): LayerNode | undefined {
  const layer = getSelectedLayer(state);
  if (layer && predicate(layer)) return { layer, path: state.layerPath };
  return listLayers(state.scene).findLast((node) => predicate(node.layer));
}

export function isFilter(effect: string): boolean {
  return effectHelp.get(effect)?.category === 'filter';
}

/** Whether the scene has no layer that produces pixels of its own. */
export function isSceneEmpty(scene: FullScene): boolean {
  return listLayers(scene).every(({ layer }) => layer.effect === 'group' || isFilter(layer.effect));
}

export function hasImageLayer(scene: FullScene): boolean {
  return listLayers(scene).some(({ layer }) => layer.effect === 'image');
}

/** Whether the layer at `layerPath` is composited over another layer. */
export function hasLayersBelow(layerPath: ValuePath): boolean {
  return layerPath.some((key) => typeof key === 'number' && key > 0);
}

export function getEffectLabel(effect: string): string {
  return effectHelp.get(effect)?.label ?? toSentenceCase(effect);
}

export function getParamSchemas(effect: string): ObjectSchema {
  return effectSchemaRegistry.get(effect)?.params ?? {};
}

export function getParamHelp(effect: string): ObjectHelp {
  return { ...layerHelp, ...effectHelp.get(effect)?.params };
}

/** Whether `values[name]` equals the default that `schemas` gives it, which may depend on the other `values`. */
export function hasDefaultValue(schemas: ObjectSchema, values: DataObject, name: string): boolean {
  try {
    return isDeepEqual(schemas[name].validate(undefined, name, undefined, values), values[name]);
  } catch {
    // The parameter is required.
    return false;
  }
}
