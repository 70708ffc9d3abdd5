// The schemas and labels of the parts of a layer that are not parameters of their own.
import { blobParams } from '../../effects/blobs/schema.ts';
import { sourceParams } from '../../effects/metaballs/source-schema.ts';
import { meshPointParams } from '../../effects/plasma/schema.ts';
import { effectHelp } from '../../manifest/help.ts';
import type { ObjectHelp } from '../../schema/help.ts';
import { isRecord, type ObjectSchema } from '../../schema/validation.ts';
import { shapeHelp } from '../../shapes/help.ts';
import { shapeParams } from '../../shapes/schema.ts';
import { toSentenceCase } from '../ui/format.ts';
import { findAssetName } from '../viewer/model/asset-names.ts';
import { type EditableLayer, getParamHelp } from '../viewer/model/layer-tree.ts';
import { type DataObject, getValue, splitAtLayer, type ValuePath } from '../viewer/model/paths.ts';
import { acceptsFlatShapes, SHAPE_LIST_NAMES } from '../viewer/model/shapes.ts';
import type { AppState } from '../viewer/model/store.ts';

const CHANNEL_LABELS = ['Red', 'Green', 'Blue'];

const LIST_ITEM_LABELS: Record<string, readonly string[]> = {
  area: ['Area left', 'Area top', 'Area right', 'Area bottom'],
  coefficients: CHANNEL_LABELS.map((channel) => `${channel} frequency`),
  cornerRadius: ['Top left', 'Top right', 'Bottom right', 'Bottom left'],
  terms: CHANNEL_LABELS.flatMap((channel) => ['rate', 'down', 'across'].map((term) => `${channel} ${term}`)),
};

export function getListItemLabel(listName: string, listLabel: string, index: number): string {
  return LIST_ITEM_LABELS[listName]?.[index] ?? `${listName === 'palette' ? 'Color' : listLabel} ${index + 1}`;
}

interface ShapeDescriptor {
  readonly schemas: ObjectSchema;
  readonly help: ObjectHelp;
}

/** The parameters of `shape`, an item of the list `listName` in a layer of `effect`. */
export function describeShape(effect: string, listName: string, { shape }: DataObject): ShapeDescriptor {
  const sourceHelp = effectHelp.get(effect)?.sourceParams ?? {};
  if (!acceptsFlatShapes(effect, listName)) {
    return { schemas: listName === 'points' ? meshPointParams : blobParams, help: sourceHelp };
  }
  const kind = (isRecord(shape) ? 'outline' : shape) as keyof typeof shapeHelp;
  const extraSchemas = listName === 'sources' ? sourceParams : {};
  return { schemas: { ...shapeParams[kind], ...extraSchemas }, help: { ...sourceHelp, ...shapeHelp[kind] } };
}

/** The word or file name that an outline was made from, or else the kind of shape and its position in the list. */
export function getShapeLabel(state: AppState, shapePath: ValuePath): string {
  const shape = getValue<DataObject | undefined>(state.scene, shapePath)?.shape;
  const number = (shapePath.at(-1) as number) + 1;
  if (isRecord(shape)) return findAssetName(state, shape) ?? `Outline ${number}`;
  const kind = (shape as string | undefined) ?? (shapePath.at(-2) === 'points' ? 'point' : 'sphere');
  return `${toSentenceCase(kind)} ${number}`;
}

/** The label of the control for `path`, preceded by that of its shape if it has one. */
export function getParamPathLabel(state: AppState, path: ValuePath): string {
  const [layerPath, paramPath] = splitAtLayer(path);
  const [name, index, shapeParamName] = paramPath as [string, number | undefined, string];
  const effect = getValue<EditableLayer | undefined>(state.scene, layerPath)?.effect ?? '';
  const label = getParamHelp(effect)[name]?.label ?? toSentenceCase(name);
  if (typeof index !== 'number') return label;
  if (!SHAPE_LIST_NAMES.includes(name)) return getListItemLabel(name, label, index);
  return `${getShapeLabel(state, [...layerPath, name, index])} · ${toSentenceCase(shapeParamName)}`;
}
