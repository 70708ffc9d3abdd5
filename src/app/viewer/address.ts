// Keeps the address bar and the store consistent, in both directions.
import { type FullScene, normalizeScene } from '../../files/scene.ts';
import { isDeepEqual } from '../../util/memoize.ts';
import { DEFAULT_SCENE, findCatalogEntry } from './catalog.ts';
import { decodeFragment, encodeSceneFragment } from './link.ts';
import { replaceScene } from './model/history.ts';
import { hasImageLayer } from './model/layer-tree.ts';
import { runAction } from './model/notifications.ts';
import { store, subscribeToKeys } from './model/store.ts';

/** Safari rejects more than 100 history updates in 10 seconds, so writes wait for a drag to pause. */
const WRITE_DEBOUNCE_MS = 200;
const LOCAL_WRITE_DEBOUNCE_MS = 1000;

/** The fragment of a scene that is too large for a URL. The scene is in `history.state`, which survives a reload. */
const LOCAL_FRAGMENT = 'local';

interface AddressState {
  readonly scene: FullScene;
  readonly isCycling: boolean;
  readonly isGalleryOpen: boolean;
}

let writeTimer: number | undefined;
let isApplyingAddress = false;

/** Incremented by each read and write, which cancels any that is still in progress. */
let requestId = 0;

function readLocalScene(): FullScene {
  if (history.state?.scene) return normalizeScene(history.state.scene);
  throw new Error('This link refers to a scene that exists only in the tab that created it. Share it as a file.');
}

/** An address that names no scene is the gallery, over the default scene. */
export async function readAddress(): Promise<AddressState> {
  const params = new URLSearchParams(location.hash.slice(1));
  const scene = params.has(LOCAL_FRAGMENT) ? readLocalScene() : await decodeFragment(params);
  const isCycling = params.has('cycle');
  return { scene: scene ?? DEFAULT_SCENE, isCycling, isGalleryOpen: !scene && !isCycling };
}

function setFragment(fragment: string, historyState: unknown = null): void {
  const url = `#${fragment}${store.getState().isCycling ? '&cycle' : ''}`;
  // Leaving the gallery's address adds an entry, so that Back returns to it.
  if (location.hash) history.replaceState(historyState, '', url);
  else history.pushState(historyState, '', url);
}

function setLocalFragment(scene: FullScene): void {
  try {
    setFragment(LOCAL_FRAGMENT, { scene });
  } catch (cause) {
    setFragment(LOCAL_FRAGMENT);
    throw new RangeError('The scene is too large to survive a reload. Save it as a file.', { cause });
  }
}

function writeAddress(): void {
  const { scene, isCycling, isGalleryOpen } = store.getState();
  const writeId = ++requestId;
  clearTimeout(writeTimer);
  if (!location.hash && isGalleryOpen && !isCycling && isDeepEqual(scene, DEFAULT_SCENE)) return;
  const entry = findCatalogEntry(scene);
  if (entry) {
    setFragment(entry.fragment);
    return;
  }
  const hasImage = hasImageLayer(scene);
  async function writeScene(): Promise<void> {
    const fragment = hasImage ? undefined : await encodeSceneFragment(scene).catch(() => undefined);
    if (writeId !== requestId) return;
    if (fragment) setFragment(fragment);
    else setLocalFragment(scene);
  }
  writeTimer = setTimeout(() => runAction(writeScene), hasImage ? LOCAL_WRITE_DEBOUNCE_MS : WRITE_DEBOUNCE_MS);
}

async function applyAddress(): Promise<void> {
  const readId = ++requestId;
  clearTimeout(writeTimer);
  await runAction(async () => {
    const { scene, isCycling, isGalleryOpen } = await readAddress();
    if (readId !== requestId) return;
    isApplyingAddress = true;
    replaceScene(scene);
    store.setState({ isCycling, isGalleryOpen, ...((isCycling || isGalleryOpen) && { isEditorOpen: false }) });
  }).finally(() => {
    isApplyingAddress = false;
  });
  // After an invalid link, this restores the address of the scene that is still displayed.
  if (readId === requestId) writeAddress();
}

export function startAddressSync(): void {
  subscribeToKeys(['scene', 'isCycling', 'isGalleryOpen'], () => isApplyingAddress || runAction(writeAddress));
  // It fires for Back, Forward and an edited fragment, even between two entries that have the same fragment.
  addEventListener('popstate', applyAddress);
  writeAddress();
}
