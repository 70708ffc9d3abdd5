/** The editor's preferences. They are not part of the scene or of undo, and persist in `localStorage`. */
export const DEFAULT_SETTINGS = {
  exportWidth: 1920,
  exportHeight: 1080,
  exportFps: 30,
  /** In seconds, for a scene that does not loop. */
  exportDuration: 10,
  exportBackground: '#000000',
  isExportTransparent: false,
  isExportFramePreviewed: false,
  /** The video time in seconds of an ASS script's first frame. */
  assStartTime: 0,
  isTraceVisible: false,
  isHeadlineVisible: false,
  headlineText: 'Make something that glows',
  headlineColor: '#ffffff',
  codeFormat: 'JavaScript',
  /** In seconds: the duration that the loop switch applies. */
  loopDuration: 10,
  collapsedSections: [] as readonly string[],
  /** The names of outlines and images, which scenes do not store, by content hash. */
  assetNames: {} as Readonly<Record<string, string>>,
};

export type Settings = Readonly<typeof DEFAULT_SETTINGS>;

const STORAGE_KEY = 'glowfield-settings';

export function loadSettings(): Settings {
  try {
    return { ...DEFAULT_SETTINGS, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') };
  } catch {
    return DEFAULT_SETTINGS;
  }
}

export function saveSettings(settings: Settings): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(settings));
  } catch {
    // Storage is blocked or full. The settings then last until the page is unloaded.
  }
}
