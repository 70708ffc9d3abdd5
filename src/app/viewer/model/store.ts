// The one store of the viewer and the editor. It imports no React, so the first frame does not wait for React.
import { createStore } from 'zustand/vanilla';
import type { FullScene } from '../../../files/scene.ts';
import type { ValuePath } from './paths.ts';
import { DEFAULT_SETTINGS, type Settings, saveSettings } from './settings.ts';

export interface HistoryEntry {
  readonly scene: FullScene;
  /** The selected layer. It resolves to `undefined` only in a scene without layers. */
  readonly layerPath: ValuePath;
}

export interface KeyframeSelection {
  readonly trackPath: ValuePath;
  readonly index: number;
}

export interface Notification {
  readonly text: string;
  readonly isError?: boolean;
  readonly action?: { readonly label: string; run(): unknown };
}

export interface ExportJob {
  readonly label: string;
  /** From 0 to 1; absent until the exporter reports it. */
  readonly progress?: number;
  readonly controller: AbortController;
}

/** An opened file whose use is ambiguous. It has `colors` if it is text that parses as a palette; else it is an image. */
export interface PendingFile {
  readonly file: File;
  readonly colors?: readonly string[];
}

export type EditorTab = 'edit' | 'timeline' | 'export';

export interface AppState extends HistoryEntry {
  readonly undoStack: readonly HistoryEntry[];
  readonly redoStack: readonly HistoryEntry[];
  readonly shapePath?: ValuePath;
  readonly selectedKeyframe?: KeyframeSelection;
  readonly settings: Settings;
  /** In seconds, within the loop if there is one. During playback it is sampled only while the editor is open. */
  readonly playheadTime: number;
  readonly isPaused: boolean;
  readonly isCycling: boolean;
  readonly isFullScreen: boolean;
  readonly isStatsVisible: boolean;
  readonly isGalleryOpen: boolean;
  readonly isEditorOpen: boolean;
  readonly editorTab: EditorTab;
  readonly notification?: Notification;
  readonly exportJob?: ExportJob;
  readonly pendingFile?: PendingFile;
}

export const store = createStore<AppState>(() => ({
  scene: { layers: [] },
  layerPath: ['layers', 0],
  undoStack: [],
  redoStack: [],
  settings: DEFAULT_SETTINGS,
  playheadTime: 0,
  isPaused: false,
  isCycling: false,
  isFullScreen: false,
  isStatsVisible: false,
  isGalleryOpen: false,
  isEditorOpen: false,
  editorTab: 'edit',
}));

/** Calls `listener` after each update that changes one of `keys`. */
export function subscribeToKeys(keys: readonly (keyof AppState)[], listener: () => void): void {
  store.subscribe((state, previousState) => {
    if (keys.some((key) => state[key] !== previousState[key])) listener();
  });
}

export function updateSettings(changes: Partial<Settings>): void {
  const settings = { ...store.getState().settings, ...changes };
  store.setState({ settings });
  saveSettings(settings);
}

export function setEditorOpen(isEditorOpen: boolean): void {
  // The next preset would replace the scene that is being edited.
  store.setState({ isEditorOpen, isGalleryOpen: false, ...(isEditorOpen && { isCycling: false }) });
}

export function toggleFlag(key: 'isCycling' | 'isStatsVisible' | 'isGalleryOpen'): void {
  store.setState((state) => ({ [key]: !state[key] }));
}
