import { Component, lazy, type ReactNode, Suspense } from 'react';
import { showError } from '../model/notifications.ts';
import { setEditorOpen } from '../model/store.ts';

const Editor = lazy(async () => ({ default: (await import('../../editor/editor.tsx')).Editor }));

/** Loads the editor on demand. If it fails to load or to render, the viewer returns, with the scene intact. */
export class EditorBoundary extends Component {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): object {
    return { hasFailed: true };
  }

  override componentDidCatch(error: unknown): void {
    setEditorOpen(false);
    showError(error, 'The editor has closed');
  }

  override render(): ReactNode {
    return <Suspense>{!this.state.hasFailed && <Editor />}</Suspense>;
  }
}
