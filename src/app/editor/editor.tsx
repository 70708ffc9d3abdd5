import { LayoutGrid, Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useSyncExternalStore } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { findCatalogEntry } from '../viewer/catalog.ts';
import { PlayButton } from '../viewer/components/play-button.tsx';
import { StageOverlay } from '../viewer/components/stage-overlay.tsx';
import { Button, IconButton, WithTooltip } from '../viewer/controls/button.tsx';
import { redoEdit, undoEdit } from '../viewer/model/history.ts';
import { syncPlaybackState } from '../viewer/model/playback.ts';
import { type EditorTab, setEditorOpen, store, toggleFlag } from '../viewer/model/store.ts';
import { useAppState, useSettings } from '../viewer/use-app-state.ts';
import './fields/fields.css';
import './overlays/overlays.css';
import './editor.css';
import { ExportPanel } from './export/export-panel.tsx';
import { Inspector } from './inspector/inspector.tsx';
import { Handles } from './overlays/handles.tsx';
import { Headline } from './overlays/headline.tsx';
import { TraceOverlay } from './overlays/trace-overlay.tsx';
import { Timeline } from './timeline/timeline.tsx';

const PLAYHEAD_INTERVAL_MS = 50;

/** In this layout the timeline is a tab, instead of a bar under the stage. It matches the query in editor.css. */
const compactLayoutQuery = matchMedia('(width < 900px), (height < 540px)');

function subscribeToLayout(listener: () => void): () => void {
  compactLayoutQuery.addEventListener('change', listener);
  return () => compactLayoutQuery.removeEventListener('change', listener);
}

/** Puts the stage, which React does not own, into the editor's grid, with the export's backdrop and aspect ratio. */
function useStageLayout(): void {
  const { exportWidth, exportHeight, exportBackground, isExportTransparent, isExportFramePreviewed } = useSettings();
  useLayoutEffect(() => {
    const { classList, style } = document.body;
    classList.add('editing');
    classList.toggle('framed', isExportFramePreviewed);
    classList.toggle('transparent', isExportTransparent);
    style.setProperty('--export-aspect-ratio', String(exportWidth / exportHeight));
    style.setProperty('--export-background', exportBackground);
    return () => classList.remove('editing', 'framed', 'transparent');
  }, [exportWidth, exportHeight, exportBackground, isExportTransparent, isExportFramePreviewed]);
}

function usePlayheadSampling(): void {
  const isPaused = useAppState((state) => state.isPaused);
  useEffect(() => {
    syncPlaybackState();
    if (isPaused) return undefined;
    const timer = setInterval(syncPlaybackState, PLAYHEAD_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [isPaused]);
}

function EditorHeader({ isCompact }: { readonly isCompact: boolean }): ReactNode {
  const canUndo = useAppState((state) => state.undoStack.length > 0);
  const canRedo = useAppState((state) => state.redoStack.length > 0);
  const sceneLabel = useAppState((state) => findCatalogEntry(state.scene)?.label ?? 'Custom scene');
  return (
    <header className="editor-header">
      <span className="brand">Glowfield</span>
      <Button label="Gallery" icon={LayoutGrid} className="ghost" onPress={() => toggleFlag('isGalleryOpen')} />
      <span className="scene-name text-secondary truncated">{sceneLabel}</span>
      {isCompact && <PlayButton />}
      <IconButton label="Undo" icon={Undo2} shortcut="Ctrl Z" isDisabled={!canUndo} onPress={undoEdit} />
      <IconButton label="Redo" icon={Redo2} shortcut="Ctrl Y" isDisabled={!canRedo} onPress={redoEdit} />
      <WithTooltip label="Close the editor" shortcut="E">
        <Button label="Done" className="primary" onPress={() => setEditorOpen(false)} />
      </WithTooltip>
    </header>
  );
}

function EditorPanel({ isCompact }: { readonly isCompact: boolean }): ReactNode {
  const tab = useAppState(({ editorTab }) => (editorTab === 'timeline' && !isCompact ? 'edit' : editorTab));
  return (
    <Tabs
      className="editor-panel"
      selectedKey={tab}
      onSelectionChange={(key) => store.setState({ editorTab: key as EditorTab })}
    >
      <TabList className="segmented" aria-label="Editor panels">
        <Tab id="edit">Design</Tab>
        {isCompact && <Tab id="timeline">Timeline</Tab>}
        <Tab id="export">Export</Tab>
      </TabList>
      <TabPanel id="edit" className="editor-page">
        <Inspector />
      </TabPanel>
      {isCompact && (
        <TabPanel id="timeline" className="editor-page">
          <Timeline />
        </TabPanel>
      )}
      <TabPanel id="export" className="editor-page">
        <ExportPanel />
      </TabPanel>
    </Tabs>
  );
}

export function Editor(): ReactNode {
  const isCompact = useSyncExternalStore(subscribeToLayout, () => compactLayoutQuery.matches);
  const { isTraceVisible, isHeadlineVisible } = useSettings();
  const hasHandles = useAppState((state) => state.editorTab !== 'export');
  useStageLayout();
  usePlayheadSampling();

  return (
    <main className="editor" aria-label="Editor">
      <EditorHeader isCompact={isCompact} />
      <EditorPanel isCompact={isCompact} />
      {!isCompact && <Timeline />}
      <StageOverlay>
        {isTraceVisible && <TraceOverlay />}
        {isHeadlineVisible && <Headline />}
        {hasHandles && <Handles />}
      </StageOverlay>
    </main>
  );
}
