import { getRingBounds } from '../../../contours/ring.ts';
import { imageShape, type Outline } from '../../../index.ts';
import { isParamApplicable } from '../../../schema/help.ts';
import { setAssetName } from './asset-names.ts';
import { type EditableLayer, getParamHelp, getParamSchemas } from './layer-tree.ts';
import { roundTo, writeParam } from './params.ts';
import { type DataObject, getValue, spliceCopy, type ValuePath } from './paths.ts';
import { store } from './store.ts';

/** The parameters whose value is a list of positioned items. */
export const SHAPE_LIST_NAMES = ['sources', 'fuel', 'points', 'mask'];

/** Further items of a list are drawn, but have no controls and no handles. */
export const MAX_EDITABLE_SHAPE_COUNT = 40;

/** The bounds of a new outline, as fractions of the canvas's shorter side, so that it fits any aspect ratio. */
const MAX_OUTLINE_WIDTH = 0.88;
const MAX_OUTLINE_HEIGHT = 0.5;

/** The shape lists that apply to `layer` in its current style. */
export function listShapeParams(layer: EditableLayer): string[] {
  const help = getParamHelp(layer.effect);
  return SHAPE_LIST_NAMES.filter(
    (name) => name in getParamSchemas(layer.effect) && (!help[name] || isParamApplicable(help[name], layer)),
  );
}

/** Whether the items of the list are flat shapes, as opposed to spheres or gradient points. */
export function acceptsFlatShapes(effect: string, listName: string): boolean {
  return listName !== 'points' && !(effect === 'blobs' && listName === 'sources');
}

/** The items of a shape list. It is empty for `fuel: 'bottom'` and for circles given as columns. */
export function toShapeList(value: unknown): readonly DataObject[] {
  return Array.isArray(value) ? value : [];
}

export function addShapes(listPath: ValuePath, ...newShapes: unknown[]): void {
  const list = getValue(store.getState().scene, listPath);
  if (typeof list === 'object' && !Array.isArray(list)) {
    throw new TypeError('Sources are stored as columns of numbers, which cannot hold other shapes');
  }
  const shapes = [...toShapeList(list), ...newShapes];
  writeParam(listPath, shapes);
  store.setState({ shapePath: [...listPath, shapes.length - 1] });
}

export function removeShape(listPath: ValuePath, index: number): void {
  const shapes = spliceCopy(toShapeList(getValue(store.getState().scene, listPath)), index, 1);
  store.setState({ shapePath: undefined, selectedKeyframe: undefined });
  writeParam(listPath, shapes.length > 0 ? shapes : undefined);
}

export function addOutline(listPath: ValuePath, outline: Outline, name: string): void {
  const { longerSide, min, max } = getRingBounds(outline.rings);
  const size = Math.min(MAX_OUTLINE_WIDTH, (MAX_OUTLINE_HEIGHT * longerSide) / (max[1] - min[1]));
  addShapes(listPath, { shape: outline, size: roundTo(size, 2) });
  setAssetName(outline, name);
}

export async function addImageOutline(listPath: ValuePath, file: File): Promise<void> {
  addOutline(listPath, await imageShape(file), file.name);
}
