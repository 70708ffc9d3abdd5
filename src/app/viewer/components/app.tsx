import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import '../controls/controls.css';
import { enableFocusRecovery } from '../focus-recovery.ts';
import { useAppState } from '../use-app-state.ts';
import { EditorBoundary } from './editor-boundary.tsx';
import { FileDialog } from './file-dialog.tsx';
import { Gallery } from './gallery.tsx';
import { OrbitSurface } from './orbit-surface.tsx';
import { StageOverlay } from './stage-overlay.tsx';
import { FrameStats, StatusMessages } from './status.tsx';
import { Toolbar } from './toolbar.tsx';
import './viewer.css';

function CurrentView(): ReactNode {
  const isGalleryOpen = useAppState((state) => state.isGalleryOpen);
  const isEditorOpen = useAppState((state) => state.isEditorOpen);
  if (isGalleryOpen) return <Gallery />;
  return (
    <>
      <h1 className="visually-hidden">Glowfield</h1>
      {isEditorOpen ? <EditorBoundary /> : <Toolbar />}
    </>
  );
}

function App(): ReactNode {
  const isStatsVisible = useAppState((state) => state.isStatsVisible);
  const pendingFile = useAppState((state) => state.pendingFile);
  return (
    <>
      <CurrentView />
      <StageOverlay>
        <OrbitSurface />
        {isStatsVisible && <FrameStats />}
      </StageOverlay>
      {pendingFile && <FileDialog {...pendingFile} />}
      <StatusMessages />
    </>
  );
}

export function renderApp(): void {
  const container = document.getElementById('app') as HTMLElement;
  enableFocusRecovery(container);
  createRoot(container).render(<App />);
}
