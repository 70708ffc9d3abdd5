import { Eye, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { CATALOG_SECTIONS, type CatalogEntry, type CatalogSection, findCatalogEntry } from '../catalog.ts';
import { Button } from '../controls/button.tsx';
import { runAction } from '../model/notifications.ts';
import { setEditorOpen, store } from '../model/store.ts';
import { BENCHMARK_URL, EXAMPLES_URL } from '../shortcuts.ts';
import { showCatalogEntry } from '../slideshow.ts';
import { useAppState } from '../use-app-state.ts';
import { PlayButton } from './play-button.tsx';
import { PreviewCard } from './preview-card.tsx';
import './gallery.css';

/** The layered scenes, which are last in the catalog, lead the gallery. */
const GALLERY_SECTIONS = [...CATALOG_SECTIONS.slice(-1), ...CATALOG_SECTIONS.slice(0, -1)];

/** Restored when the gallery is opened again. */
let savedScrollTop = 0;

function openEntry(entry: CatalogEntry): void {
  runAction(() => showCatalogEntry(entry));
  store.setState({ isGalleryOpen: false });
}

function getSectionId(section: CatalogSection): string {
  return `gallery-${section.name}`;
}

function GallerySection({ section }: { readonly section: CatalogSection }): ReactNode {
  const currentEntry = useAppState((state) => findCatalogEntry(state.scene));
  return (
    <section id={getSectionId(section)} className="gallery-section" aria-label={section.label}>
      <header>
        <div>
          <h2>{section.label}</h2>
          <p className="text-secondary">{section.description}</p>
        </div>
        {section.styles.length > 0 && (
          <div className="gallery-styles">
            <span className="text-secondary">Styles</span>
            {section.styles.map((entry) => (
              <Button key={entry.name} label={entry.label} onPress={() => openEntry(entry)} />
            ))}
          </div>
        )}
      </header>
      <div className="gallery-grid">
        {section.presets.map((entry) => (
          <PreviewCard
            key={entry.name}
            entry={entry}
            isCurrent={entry === currentEntry}
            onPress={() => openEntry(entry)}
          />
        ))}
      </div>
    </section>
  );
}

/** The landing page: a heading over the live stage, then a preview of every preset, by effect. */
export function Gallery(): ReactNode {
  const galleryRef = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    galleryRef.current?.focus({ preventScroll: true });
    galleryRef.current?.scrollTo({ top: savedScrollTop, behavior: 'instant' });
    return () => document.body.classList.remove('stage-covered');
  }, []);
  return (
    <main
      ref={galleryRef}
      className="gallery"
      aria-label="Gallery"
      tabIndex={-1}
      onScroll={({ currentTarget }) => {
        savedScrollTop = currentTarget.scrollTop;
        const heroHeight = currentTarget.firstElementChild?.clientHeight ?? 0;
        document.body.classList.toggle('stage-covered', savedScrollTop > heroHeight);
      }}
    >
      <div className="gallery-hero">
        <nav className="gallery-links" aria-label="Site">
          <span className="brand">Glowfield</span>
          <a className="button ghost" href={EXAMPLES_URL}>
            Examples
          </a>
          <a className="button ghost" href={BENCHMARK_URL}>
            Benchmark
          </a>
        </nav>
        <div className="gallery-intro">
          <h1>Plasma, fire and liquid light for the web</h1>
          <p>Watch an effect full screen, make it your own, and put it behind any page with one line of code.</p>
          <div className="gallery-actions">
            <Button
              label="Watch"
              icon={Eye}
              className="primary"
              onPress={() => store.setState({ isGalleryOpen: false, isEditorOpen: false })}
            />
            <Button label="Open the editor" icon={SlidersHorizontal} onPress={() => setEditorOpen(true)} />
            <PlayButton />
          </div>
        </div>
      </div>
      <div className="gallery-body">
        <nav className="gallery-tabs" aria-label="Effects">
          {GALLERY_SECTIONS.map((section) => (
            <Button
              key={section.name}
              label={section.label}
              className="ghost"
              onPress={() => document.getElementById(getSectionId(section))?.scrollIntoView()}
            />
          ))}
        </nav>
        {GALLERY_SECTIONS.map((section) => (
          <GallerySection key={section.name} section={section} />
        ))}
        <footer className="text-secondary">Drop an image, a logo, a palette or a scene file anywhere to use it.</footer>
      </div>
    </main>
  );
}
