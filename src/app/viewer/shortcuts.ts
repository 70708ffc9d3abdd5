import { toggleFullScreen } from './full-screen.ts';
import { endGesture, redoEdit, undoEdit } from './model/history.ts';
import { runAction } from './model/notifications.ts';
import { togglePaused } from './model/playback.ts';
import { setEditorOpen, store, toggleFlag } from './model/store.ts';
import { showAdjacentEntry } from './slideshow.ts';

export const BENCHMARK_URL = 'benchmark.html';
export const EXAMPLES_URL = 'docs/examples.html';

type ShortcutTable = Readonly<Record<string, () => unknown>>;

/** By lower-case `KeyboardEvent.key`. */
const GLOBAL_SHORTCUTS: ShortcutTable = {
  ' ': togglePaused,
  e: () => setEditorOpen(!store.getState().isEditorOpen),
  f: toggleFullScreen,
  g: () => toggleFlag('isGalleryOpen'),
  i: () => toggleFlag('isStatsVisible'),
};

/** These replace the scene or leave the page, so they are disabled in the editor. */
const VIEWER_SHORTCUTS: ShortcutTable = {
  n: () => showAdjacentEntry(1),
  arrowright: () => showAdjacentEntry(1),
  arrowleft: () => showAdjacentEntry(-1),
  c: () => toggleFlag('isCycling'),
  b: () => location.assign(BENCHMARK_URL),
};

const TEXT_INPUT_SELECTOR = 'textarea, input[type=text]';

/** Whether focus was last moved with Tab. Only then does Space activate the focused control instead of pausing. */
let isNavigatingByKeyboard = false;

function findShortcut(event: KeyboardEvent): (() => unknown) | undefined {
  const target = event.target as HTMLElement;
  const key = event.key.toLowerCase();
  const { isEditorOpen, isGalleryOpen } = store.getState();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    // Uncommitted text has the browser's own undo.
    if (target.closest('textarea, [data-dirty]')) return undefined;
    return { z: event.shiftKey ? redoEdit : undoEdit, y: redoEdit }[key];
  }
  if (target.closest(`${TEXT_INPUT_SELECTOR}, .popover:not([data-exiting]), .modal`)) return undefined;
  if (key === ' ' && isNavigatingByKeyboard && target.closest('button, input[type=checkbox]')) return undefined;
  if (key === 'escape' && isGalleryOpen) return () => toggleFlag('isGalleryOpen');
  return GLOBAL_SHORTCUTS[key] ?? (isEditorOpen ? undefined : VIEWER_SHORTCUTS[key]);
}

function handleKeyDown(event: KeyboardEvent): void {
  if (event.key === 'Tab') isNavigatingByKeyboard = true;
  if (!/^(?:Arrow|Shift)/.test(event.key)) endGesture();
  const shortcut = findShortcut(event);
  if (!shortcut) return;
  event.preventDefault();
  event.stopPropagation();
  const isRepeatable = event.key.startsWith('Arrow') || event.ctrlKey || event.metaKey;
  if (!event.repeat || isRepeatable) runAction(shortcut);
}

function handlePointerDown(): void {
  isNavigatingByKeyboard = false;
  endGesture();
}

/** The listeners use the capture phase, so a control that has focus cannot consume a shortcut. */
export function registerShortcuts(): void {
  addEventListener('keydown', handleKeyDown, true);
  addEventListener('pointerdown', handlePointerDown, true);
}
