// Structural edits of the layer tree.
import type { FullScene } from '../../../files/scene.ts';
import { loadImage } from '../../../index.ts';
import type { ImageSource } from '../../../schema/image.ts';
import { setAssetName } from './asset-names.ts';
import { commitScene, getInitialLayerPath } from './history.ts';
import {
  type EditableLayer,
  getParamSchemas,
  getSelectedLayer,
  hasLayersBelow,
  isFilter,
  listLayers,
} from './layer-tree.ts';
import { getValue, isSamePath, setValue, spliceCopy, type ValuePath } from './paths.ts';
import { type HistoryEntry, store } from './store.ts';

/** In pixels. It keeps a photograph small enough for a scene file and for the session history. */
const MAX_IMAGE_SIDE = 2048;

function getLayerIndex(layerPath: ValuePath): number {
  return layerPath.at(-1) as number;
}

function getSiblingPath(layerPath: ValuePath, offset: number): ValuePath {
  return [...layerPath.slice(0, -1), getLayerIndex(layerPath) + offset];
}

function spliceLayers(scene: FullScene, path: ValuePath, deleteCount: number, ...added: EditableLayer[]): FullScene {
  const listPath = path.slice(0, -1);
  const layers = getValue<EditableLayer[]>(scene, listPath);
  return setValue(scene, listPath, spliceCopy(layers, getLayerIndex(path), deleteCount, ...added));
}

function insertLayer(scene: FullScene, layerPath: ValuePath, layer: EditableLayer): void {
  commitScene(spliceLayers(scene, layerPath, 0, layer), { layerPath });
}

/** A layer with default parameters, except that it does not hide any layers below `layerPath`. */
function createDefaultLayer(effect: string, layerPath: ValuePath): EditableLayer {
  if (!hasLayersBelow(layerPath) || isFilter(effect) || effect === 'group' || effect === 'image') return { effect };
  return 'background' in getParamSchemas(effect) ? { effect, background: 'transparent' } : { effect, opacity: 0.5 };
}

/** Above the selected layer, or on top inside it if it is a group. */
function getInsertionPath(state: HistoryEntry): ValuePath {
  const layer = getSelectedLayer(state);
  if (!layer) return ['layers', 0];
  return layer.layers ? [...state.layerPath, 'layers', layer.layers.length] : getSiblingPath(state.layerPath, 1);
}

export function addLayer(effect: string): void {
  const state = store.getState();
  const layerPath = getInsertionPath(state);
  insertLayer(state.scene, layerPath, createDefaultLayer(effect, layerPath));
}

/** Decodes `file`, downscaled to at most `MAX_IMAGE_SIDE`, and records its name. */
export async function loadNamedImage(file: File): Promise<ImageSource> {
  let source = await loadImage(file);
  const scale = MAX_IMAGE_SIDE / Math.max(source.width, source.height);
  if (scale < 1) {
    const [resizeWidth, resizeHeight] = [source.width, source.height].map((side) => Math.ceil(scale * side));
    const imageData = new ImageData(source.data as ImageDataArray, source.width);
    source = await loadImage(await createImageBitmap(imageData, { resizeWidth, resizeHeight, resizeQuality: 'high' }));
  }
  setAssetName(source, file.name);
  return source;
}

/** The image becomes the backdrop if the bottom layer can be transparent. Otherwise it is inset above the selection. */
export async function addImageLayer(file: File): Promise<void> {
  const source = await loadNamedImage(file);
  const state = store.getState();
  const bottomLayer = state.scene.layers[0];
  if (bottomLayer && !('background' in getParamSchemas(bottomLayer.effect))) {
    insertLayer(state.scene, getInsertionPath(state), { effect: 'image', source, size: 0.7 });
    return;
  }
  const scene = bottomLayer ? setValue(state.scene, ['layers', 0, 'background'], 'transparent') : state.scene;
  insertLayer(scene, ['layers', 0], { effect: 'image', source });
}

/** Calls `edit` with the selected layer, if there is one. */
function editSelectedLayer(edit: (scene: FullScene, layerPath: ValuePath, layer: EditableLayer) => void): void {
  const state = store.getState();
  const layer = getSelectedLayer(state);
  if (layer) edit(state.scene, state.layerPath, layer);
}

export function duplicateLayer(): void {
  editSelectedLayer((scene, layerPath, layer) => insertLayer(scene, getSiblingPath(layerPath, 1), layer));
}

export function canRemoveLayer({ scene, layerPath }: HistoryEntry): boolean {
  return scene.layers.length > 1 || layerPath.length > 2;
}

export function removeLayer(): void {
  editSelectedLayer((scene, layerPath) => {
    const remainingScene = spliceLayers(scene, layerPath, 1);
    const candidatePaths = [getSiblingPath(layerPath, -1), layerPath, layerPath.slice(0, -2)];
    const nextPath = candidatePaths.find((path) => path.length > 0 && getValue(remainingScene, path));
    commitScene(remainingScene, { layerPath: nextPath ?? getInitialLayerPath(remainingScene) });
  });
}

export function canMoveLayer({ scene, layerPath }: HistoryEntry, direction: 1 | -1): boolean {
  return layerPath.length > 2 || getValue(scene, getSiblingPath(layerPath, direction)) !== undefined;
}

/** Moves the selected layer one row up (1) or down (-1). It enters an adjacent group, and leaves its own at the end. */
export function moveLayer(direction: 1 | -1): void {
  editSelectedLayer((scene, layerPath, layer) => {
    const neighbor = getValue<EditableLayer | undefined>(scene, getSiblingPath(layerPath, direction));
    // These paths refer to the scene after the layer has been removed.
    let destinationPath = getSiblingPath(layerPath, direction);
    if (!neighbor) destinationPath = getSiblingPath(layerPath.slice(0, -2), direction > 0 ? 1 : 0);
    else if (neighbor.layers && direction > 0) destinationPath = [...layerPath, 'layers', 0];
    else if (neighbor.layers) destinationPath = [...destinationPath, 'layers', neighbor.layers.length];
    insertLayer(spliceLayers(scene, layerPath, 1), destinationPath, layer);
  });
}

export function groupLayer(): void {
  editSelectedLayer((scene, layerPath, layer) =>
    commitScene(setValue(scene, layerPath, { effect: 'group', layers: [layer] }), { layerPath }),
  );
}

export function ungroupLayer(): void {
  editSelectedLayer((scene, layerPath, { layers = [] }) => {
    const ungroupedScene = spliceLayers(scene, layerPath, 1, ...layers);
    const isStillValid = listLayers(ungroupedScene).some(({ path }) => isSamePath(path, layerPath));
    commitScene(ungroupedScene, { layerPath: isStillValid ? layerPath : getInitialLayerPath(ungroupedScene) });
  });
}

/** Restores the defaults of the selected layer. A group keeps its layers, and an image its pixels. */
export function resetLayer(): void {
  editSelectedLayer((scene, layerPath, { effect, layers, source }) => {
    const content = { ...(layers && { layers }), ...(source !== undefined && { source }) };
    commitScene(setValue(scene, layerPath, { ...createDefaultLayer(effect, layerPath), ...content }), { layerPath });
  });
}
