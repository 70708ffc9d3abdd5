import { decodeText } from '../../files/decode.ts';
import { MAX_SCENE_TEXT_LENGTH } from '../../files/scene.ts';
import { parseScene, readPalette } from '../../files.ts';
import { isParamApplicable } from '../../schema/help.ts';
import { readImagePalette } from './image-palette.ts';
import { commitScene, replaceScene, selectLayer, undoEdit } from './model/history.ts';
import {
  type EditableLayer,
  findTargetLayer,
  getParamHelp,
  getParamSchemas,
  isFilter,
  isSceneEmpty,
} from './model/layer-tree.ts';
import { addImageLayer } from './model/layers.ts';
import { runAction, showNotification } from './model/notifications.ts';
import { setValue } from './model/paths.ts';
import { acceptsFlatShapes, addImageOutline, listShapeParams } from './model/shapes.ts';
import { store } from './model/store.ts';

const PALETTE_EXTENSION_PATTERN = /\.(?:act|gpl|hex|map|pal|vga)$/i;
const IMAGE_EXTENSION_PATTERN = /\.(?:avif|bmp|gif|jpe?g|png|svg|webp)$/i;

function showUndoNotification(text: string): void {
  store.setState({ isGalleryOpen: false });
  showNotification(text, { label: 'Undo', run: undoEdit });
}

/** The parameter changes without which `palette` would have no effect on `layer`. */
function getPalettePrerequisites(layer: EditableLayer): object {
  const help = getParamHelp(layer.effect).palette;
  const conditions = isParamApplicable(help, layer) ? [] : Object.entries(help.appliesWhen ?? {});
  return {
    ...Object.fromEntries(conditions.map(([name, values]) => [name, values[0]])),
    ...(conditions.length > 0 && 'warp' in layer && { warp: undefined }),
    ...('color' in layer && { color: undefined }),
  };
}

export function applyPalette(palette: readonly string[], fileName: string): void {
  const state = store.getState();
  const target = findTargetLayer(state, ({ effect }) => 'palette' in getParamSchemas(effect));
  if (!target) throw new Error('No layer of this scene has a palette');
  commitScene(
    setValue(state.scene, target.path, { ...target.layer, ...getPalettePrerequisites(target.layer), palette }),
  );
  showUndoNotification(`Applied ${palette.length} colours from ${fileName}`);
}

export async function openAsPalette(file: File): Promise<void> {
  applyPalette(isImageFile(file) ? await readImagePalette(file) : await readPalette(file), file.name);
}

export async function openAsImageLayer(file: File): Promise<void> {
  await addImageLayer(file);
  showUndoNotification(`Added ${file.name} as a layer`);
}

/** Traces the image and adds it as fuel or as a source, or as a mask if the layer has neither. */
export async function openAsLogo(file: File): Promise<void> {
  const target = findTargetLayer(store.getState(), ({ effect }) => !isFilter(effect) && effect !== 'image');
  if (!target) throw new Error('A logo needs an effect layer. Add one first.');
  const listName = listShapeParams(target.layer).find((name) => acceptsFlatShapes(target.layer.effect, name));
  selectLayer(target.path);
  await addImageOutline([...target.path, listName as string], file);
  showUndoNotification(`Added ${file.name} to ${getParamHelp(target.layer.effect)[listName as string].label}`);
}

function isImageFile(file: File): boolean {
  return file.type.startsWith('image/') || IMAGE_EXTENSION_PATTERN.test(file.name);
}

async function dispatchFile(file: File): Promise<void> {
  if (PALETTE_EXTENSION_PATTERN.test(file.name)) return applyPalette(await readPalette(file), file.name);
  if (isImageFile(file)) return store.setState({ pendingFile: { file } });
  if (file.size > MAX_SCENE_TEXT_LENGTH) {
    throw new RangeError(`The file has ${file.size} bytes, but the limit is ${MAX_SCENE_TEXT_LENGTH}`);
  }
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (!/\.json$/i.test(file.name) && !/^\s*(?:\[\s*)?(?:\{\s*"|\]\s*$)/.test(text)) {
    // Any table of numbers parses as a palette, so the user confirms it.
    return store.setState({ pendingFile: { file, colors: await readPalette(file) } });
  }
  const scene = parseScene(text);
  if (isSceneEmpty(scene)) throw new RangeError('The file has no layers to draw');
  replaceScene(scene);
  showUndoNotification(`Opened ${file.name}`);
}

/** Opens a scene file, applies a palette file, or asks how to use an image. */
export function openFile(file: File): void {
  store.setState({ isCycling: false });
  runAction(() => dispatchFile(file), file.name);
}

/** Shows the file picker, and passes the chosen file to `onChoose`. */
export function chooseFile(onChoose: (file: File) => unknown, accept = ''): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept });
  input.onchange = () => {
    const file = input.files?.[0];
    if (file) runAction(() => onChoose(file), file.name);
  };
  input.click();
}
