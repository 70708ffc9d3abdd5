import { getStageElement } from './model/playback.ts';
import { store } from './model/store.ts';

const IDLE_TIMEOUT_MS = 2500;

export async function toggleFullScreen(): Promise<void> {
  if (!document.fullscreenEnabled) return;
  await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

/** In full screen, hides the toolbar and the cursor when there is no input, and holds a screen wake lock. */
export function watchFullScreen(): void {
  const { classList } = document.body;
  let idleTimer: number | undefined;
  let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;

  function enterIdleState(): void {
    const { isEditorOpen, isGalleryOpen } = store.getState();
    if (!isEditorOpen && !isGalleryOpen && !document.querySelector('.popover, .modal')) classList.add('idle');
  }

  function resetIdleTimer(): void {
    classList.remove('idle');
    clearTimeout(idleTimer);
    if (document.fullscreenElement) idleTimer = setTimeout(enterIdleState, IDLE_TIMEOUT_MS);
  }

  function updateFullScreenState(): void {
    store.setState({ isFullScreen: document.fullscreenElement !== null });
    resetIdleTimer();
    wakeLock?.then((sentinel) => sentinel?.release());
    // The browser releases the lock when the tab is hidden, and may deny it to save power.
    const needsWakeLock = document.fullscreenElement && !document.hidden;
    wakeLock = needsWakeLock ? navigator.wakeLock?.request('screen').catch(() => undefined) : undefined;
  }

  addEventListener('keydown', resetIdleTimer, true);
  addEventListener('pointermove', (event) => event.pointerType === 'mouse' && resetIdleTimer(), true);
  // A tap ends the idle state only after its click has a target, so it cannot press a button that was invisible.
  addEventListener('click', resetIdleTimer, true);
  // Safari on iOS dispatches a click only to an element that has its own listener.
  getStageElement().addEventListener('click', resetIdleTimer);
  for (const type of ['fullscreenchange', 'visibilitychange']) document.addEventListener(type, updateFullScreenState);
}
