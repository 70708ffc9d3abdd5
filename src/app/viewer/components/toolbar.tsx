import {
  Activity,
  BookOpen,
  ChevronLeft,
  ChevronRight,
  ChevronUp,
  Ellipsis,
  FolderOpen,
  Gauge,
  LayoutGrid,
  Maximize,
  Minimize,
  Redo2,
  Repeat,
  SlidersHorizontal,
  Undo2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, Link } from 'react-aria-components';
import { CATALOG_SECTIONS, type CatalogEntry, findCatalogEntry, findCatalogSection } from '../catalog.ts';
import { Button, IconButton, WithTooltip } from '../controls/button.tsx';
import { MenuAction, MenuButton, MenuGroup } from '../controls/menu.tsx';
import { toggleFullScreen } from '../full-screen.ts';
import { redoEdit, undoEdit } from '../model/history.ts';
import { setEditorOpen, toggleFlag } from '../model/store.ts';
import { chooseFile, openFile } from '../open-file.ts';
import { BENCHMARK_URL, EXAMPLES_URL } from '../shortcuts.ts';
import { showAdjacentEntry, showCatalogEntry } from '../slideshow.ts';
import { useAppState } from '../use-app-state.ts';
import { PlayButton } from './play-button.tsx';

/** The name of the current scene, which opens a menu of its effect's styles and presets, and of the other effects. */
function PresetMenu(): ReactNode {
  const currentEntry = useAppState((state) => findCatalogEntry(state.scene));
  const section = useAppState((state) => findCatalogSection(state.scene));
  const renderGroup = (label: string, entries: readonly CatalogEntry[] = []): ReactNode =>
    entries.length > 0 && (
      <MenuGroup label={label}>
        {entries.map((entry) => (
          <MenuAction
            key={entry.fragment}
            label={entry.label}
            isCurrent={entry === currentEntry}
            onAction={() => showCatalogEntry(entry)}
          />
        ))}
      </MenuGroup>
    );
  const otherSections = CATALOG_SECTIONS.filter((other) => other !== section).map(({ label, presets }) => ({
    ...presets[0],
    label,
  }));
  const trigger = (
    <AriaButton className="button ghost preset-name">
      <span className="visually-hidden">Style or preset: </span>
      <span className="text-secondary">{section?.label}</span>
      <span className="truncated">{currentEntry?.label ?? 'Custom'}</span>
      <ChevronUp aria-hidden />
    </AriaButton>
  );
  return (
    <MenuButton trigger={trigger} placement="top">
      {renderGroup('Presets', section?.presets)}
      {renderGroup('Styles', section?.styles)}
      {renderGroup('Other effects', otherSections)}
    </MenuButton>
  );
}

function OverflowMenu(): ReactNode {
  const isStatsVisible = useAppState((state) => state.isStatsVisible);
  const canUndo = useAppState((state) => state.undoStack.length > 0);
  const canRedo = useAppState((state) => state.redoStack.length > 0);
  return (
    <MenuButton trigger={<Button label="More" icon={Ellipsis} className="icon ghost" />} placement="top end">
      <MenuAction label="Undo" icon={Undo2} shortcut="Ctrl Z" isDisabled={!canUndo} onAction={undoEdit} />
      <MenuAction label="Redo" icon={Redo2} shortcut="Ctrl Y" isDisabled={!canRedo} onAction={redoEdit} />
      <MenuAction label="Open a file…" icon={FolderOpen} onAction={() => chooseFile(openFile)} />
      <MenuAction
        label="Frame rate and resolution"
        icon={Activity}
        shortcut="I"
        isCurrent={isStatsVisible}
        onAction={() => toggleFlag('isStatsVisible')}
      />
      <MenuAction label="Examples" icon={BookOpen} href={EXAMPLES_URL} />
    </MenuButton>
  );
}

export function Toolbar(): ReactNode {
  const isCycling = useAppState((state) => state.isCycling);
  const isFullScreen = useAppState((state) => state.isFullScreen);
  return (
    <nav id="toolbar" className="floating" aria-label="Controls">
      <div className="toolbar-group">
        <IconButton label="Gallery" icon={LayoutGrid} shortcut="G" onPress={() => toggleFlag('isGalleryOpen')} />
        <IconButton label="Previous" icon={ChevronLeft} shortcut="←" onPress={() => showAdjacentEntry(-1)} />
        <PresetMenu />
        <IconButton label="Next" icon={ChevronRight} shortcut="→" onPress={() => showAdjacentEntry(1)} />
      </div>
      <div className="toolbar-group">
        <PlayButton />
        <IconButton
          label="Cycle through presets"
          icon={Repeat}
          shortcut="C"
          isPressed={isCycling}
          onPress={() => toggleFlag('isCycling')}
        />
        <WithTooltip label="GPU against CPU benchmark" shortcut="B">
          <Link className="button icon ghost" href={BENCHMARK_URL} aria-label="Benchmark">
            <Gauge aria-hidden />
          </Link>
        </WithTooltip>
        {document.fullscreenEnabled && (
          <IconButton
            label={isFullScreen ? 'Exit full screen' : 'Full screen'}
            icon={isFullScreen ? Minimize : Maximize}
            shortcut="F"
            onPress={toggleFullScreen}
          />
        )}
        <OverflowMenu />
        <WithTooltip label="Edit and export" shortcut="E">
          <Button
            label="Edit"
            icon={SlidersHorizontal}
            className="primary edit-button"
            onPress={() => setEditorOpen(true)}
          />
        </WithTooltip>
      </div>
    </nav>
  );
}
