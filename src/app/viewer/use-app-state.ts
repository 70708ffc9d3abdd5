import { useStore } from 'zustand';
import type { Settings } from './model/settings.ts';
import { type AppState, store } from './model/store.ts';

/** `selector` must return a primitive or a part of the state, not a new object. */
export function useAppState<Value>(selector: (state: AppState) => Value): Value {
  return useStore(store, selector);
}

export function useSettings(): Settings {
  return useAppState((state) => state.settings);
}
