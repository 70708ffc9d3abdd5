import { create } from 'zustand';
import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware';
import { type BenchmarkSettings, createPlan } from './plan.ts';
import type { BenchmarkResults } from './results.ts';
import { type RunProgress, runBenchmark } from './run.ts';

export interface BenchmarkState {
  readonly settings: BenchmarkSettings;
  readonly results?: BenchmarkResults;
  /** Data URLs by workload name. */
  readonly thumbnails: Readonly<Record<string, string>>;
  /** Set while a run is in progress. */
  readonly progress?: RunProgress;
  readonly errorMessage?: string;
}

const STORAGE_KEY = 'glowfield-benchmark';
const LOCK_NAME = 'glowfield-benchmark-run';

let savedValue: string | undefined;

/** Skips unchanged values, so that progress updates write nothing. A full or blocked storage must not end a run. */
const storage: StateStorage = {
  getItem: (key) => localStorage.getItem(key),
  removeItem: (key) => localStorage.removeItem(key),
  setItem(key, value) {
    try {
      if (value !== savedValue) localStorage.setItem(key, value);
      savedValue = value;
    } catch (error) {
      console.warn('The benchmark results could not be stored', error);
    }
  },
};

export const useBenchmarkStore = create<BenchmarkState>()(
  persist((): BenchmarkState => ({ settings: { excludedNames: [], isThorough: false }, thumbnails: {} }), {
    name: STORAGE_KEY,
    version: 1,
    storage: createJSONStorage(() => storage),
    partialize: ({ settings, results, thumbnails }) => ({ settings, results, thumbnails }),
  }),
);

const { getState, setState } = useBenchmarkStore;

let runController: AbortController | undefined;

/** Two tabs would slow each other down. The Web Locks API exists only in secure contexts. */
async function runWithLock(task: () => Promise<void>): Promise<void> {
  if (!isSecureContext) return task();
  await navigator.locks.request(LOCK_NAME, { ifAvailable: true }, (lock) => {
    if (!lock) throw new Error('The benchmark is already running in another tab.');
    return task();
  });
}

/** Starts a run unless one is in progress. The previous results stay until its first case is complete. */
export async function startRun(): Promise<void> {
  if (runController) return;
  runController = new AbortController();
  const { signal } = runController;
  setState({ progress: { fraction: 0, description: 'Starting…' }, errorMessage: undefined });
  const observer = {
    onProgress: (progress: RunProgress) => setState({ progress }),
    onResults: (results: BenchmarkResults) => setState({ results }),
    onThumbnail: (name: string, url: string) => setState({ thumbnails: { ...getState().thumbnails, [name]: url } }),
  };
  try {
    const plan = createPlan(getState().settings);
    await runWithLock(() => runBenchmark(plan, observer, signal));
  } catch (error) {
    if (!signal.aborted) setState({ errorMessage: (error as Error).message });
  }
  stopRun();
  runController = undefined;
  setState({ progress: undefined });
}

export function stopRun(): void {
  runController?.abort();
}

export function updateSettings(change: Partial<BenchmarkSettings>): void {
  setState({ settings: { ...getState().settings, ...change } });
}

// Keeps an idle tab from overwriting the results of a run in another tab.
addEventListener('storage', ({ key }) => {
  if (key === STORAGE_KEY && !runController) useBenchmarkStore.persist.rehydrate();
});
