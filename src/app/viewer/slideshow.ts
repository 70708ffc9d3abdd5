import { modulo } from '../../util/scalar.ts';
import { CATALOG_ENTRIES, type CatalogEntry, findCatalogEntry, findCatalogSection, PRESET_ENTRIES } from './catalog.ts';
import { type CommitOptions, replaceScene, undoEdit } from './model/history.ts';
import { runAction, showNotification } from './model/notifications.ts';
import { store, subscribeToKeys } from './model/store.ts';

const SLIDE_DURATION_MS = 15_000;

export function showCatalogEntry(entry: CatalogEntry, options?: CommitOptions): void {
  const replacesCustomScene = !findCatalogEntry(store.getState().scene);
  replaceScene(entry.scene, { keepsCycling: true, ...options });
  if (replacesCustomScene) showNotification(`${entry.label} replaced your scene`, { label: 'Undo', run: undoEdit });
}

/** The nearest of `candidates` after (1) or before (-1) the current scene, in catalog order. */
function findAdjacentEntry(direction: 1 | -1, candidates: readonly CatalogEntry[]): CatalogEntry {
  const { scene } = store.getState();
  const currentEntry = findCatalogEntry(scene) ?? findCatalogSection(scene)?.styles[0] ?? CATALOG_ENTRIES[0];
  let index = CATALOG_ENTRIES.indexOf(currentEntry);
  do index = modulo(index + direction, CATALOG_ENTRIES.length);
  while (!candidates.includes(CATALOG_ENTRIES[index]));
  return CATALOG_ENTRIES[index];
}

export function showAdjacentEntry(direction: 1 | -1): void {
  showCatalogEntry(findAdjacentEntry(direction, CATALOG_ENTRIES));
}

/** While `isCycling` is set and the scene is playing and visible, advances through the presets. */
export function startSlideshowTimer(): void {
  let timer: number | undefined;
  // A run of slides is one undo step, so it cannot evict the user's edits from the undo stack.
  const showNextSlide = (): void =>
    showCatalogEntry(findAdjacentEntry(1, PRESET_ENTRIES), { fade: 2, gestureId: 'slideshow' });

  function restartTimer(): void {
    const { isCycling, isPaused } = store.getState();
    clearInterval(timer);
    if (isCycling && !isPaused && !document.hidden)
      timer = setInterval(() => runAction(showNextSlide), SLIDE_DURATION_MS);
  }

  subscribeToKeys(['scene', 'isCycling', 'isPaused'], restartTimer);
  document.addEventListener('visibilitychange', restartTimer);
  restartTimer();
}
