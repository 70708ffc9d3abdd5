// The entry point. It starts the player with the scene in the address, and only then loads the interface.
import type { FullScene } from '../../files/scene.ts';
import { readAddress, startAddressSync } from './address.ts';
import { DEFAULT_SCENE } from './catalog.ts';
import { watchFullScreen } from './full-screen.ts';
import { getInitialLayerPath } from './model/history.ts';
import { runAction, showError, showNotification } from './model/notifications.ts';
import { getPlayer, mountPlayer } from './model/playback.ts';
import { loadSettings } from './model/settings.ts';
import { store } from './model/store.ts';
import { registerShortcuts } from './shortcuts.ts';
import { startSlideshowTimer } from './slideshow.ts';

function showInitialScene(scene: FullScene): void {
  store.setState({ scene, layerPath: getInitialLayerPath(scene) });
  mountPlayer(scene);
}

function registerDropTarget(): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    runAction(async () => (await import('./open-file.ts')).openFile(file));
  });
}

async function startViewer(): Promise<void> {
  try {
    const { scene, ...viewState } = await readAddress();
    showInitialScene(scene);
    store.setState(viewState);
  } catch (error) {
    showError(error);
    showInitialScene(DEFAULT_SCENE);
  }
  store.setState({ settings: loadSettings() });
  startAddressSync();
  startSlideshowTimer();
  registerShortcuts();
  registerDropTarget();
  watchFullScreen();
  addEventListener('error', ({ error }) => error && showError(error));
  import('./components/app.tsx').then(({ renderApp }) => renderApp());
  await getPlayer().ready;
  if (getPlayer().path === 'cpu') showNotification('WebGL2 is unavailable, so the CPU renders at a low resolution.');
}

// No top-level await: the chunks that load later import from this one, and would deadlock on it.
runAction(startViewer);
