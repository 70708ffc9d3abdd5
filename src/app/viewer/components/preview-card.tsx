import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import type { FullScene } from '../../../files/scene.ts';
import { mount } from '../../../index.ts';
import { yieldToEventLoop } from '../../../util/yield.ts';
import type { CatalogEntry } from '../catalog.ts';
import { runAction } from '../model/notifications.ts';
import { renderImageData, scaleCellSizes } from '../offscreen.ts';

const PREVIEW_TIME = 2;
const PREVIEW_ASPECT_RATIO = 16 / 10;
const MAX_PREVIEW_WIDTH = 880;

/** A preview shows the scene as a canvas of this height would. */
const REFERENCE_HEIGHT = 900;

/** The pointer must rest on a card this long before its preview plays, so that scrolling starts no players. */
const HOVER_DELAY_MS = 200;

const previewUrls = new Map<CatalogEntry, string>();

/** The render task of each card that is near the viewport and has no preview yet. */
const pendingTasks = new Map<HTMLElement, () => Promise<void>>();
let isRendering = false;

function getPreviewScene(entry: CatalogEntry, height: number): FullScene {
  return scaleCellSizes(entry.scene, height / REFERENCE_HEIGHT);
}

async function renderPreview(entry: CatalogEntry, width: number): Promise<string> {
  const height = Math.round(width / PREVIEW_ASPECT_RATIO);
  const imageData = await renderImageData(getPreviewScene(entry, height), PREVIEW_TIME, width, height);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(imageData, 0, 0);
  return URL.createObjectURL(await canvas.convertToBlob());
}

/** Runs the pending tasks one at a time in document order, and yields between them. */
async function runPendingTasks(): Promise<void> {
  if (isRendering) return;
  isRendering = true;
  for (await yieldToEventLoop(); pendingTasks.size > 0; await yieldToEventLoop()) {
    const [element, task] = [...pendingTasks].reduce((earliest, candidate) =>
      earliest[0].compareDocumentPosition(candidate[0]) & Node.DOCUMENT_POSITION_PRECEDING ? candidate : earliest,
    );
    pendingTasks.delete(element);
    await runAction(task);
  }
  isRendering = false;
}

/** Renders the preview when `element` is near the viewport. Returns the function that cancels the request. */
function requestPreview(entry: CatalogEntry, element: HTMLElement, onReady: (url: string) => void): () => void {
  async function loadPreview(): Promise<void> {
    if (!element.isConnected) return;
    const width = Math.min(Math.ceil(element.clientWidth * devicePixelRatio), MAX_PREVIEW_WIDTH);
    const url = previewUrls.get(entry) ?? (await renderPreview(entry, width));
    previewUrls.set(entry, url);
    onReady(url);
  }
  const observer = new IntersectionObserver(
    (records) => {
      if (records.at(-1)?.isIntersecting) pendingTasks.set(element, loadPreview);
      else pendingTasks.delete(element);
      runPendingTasks();
    },
    { root: element.closest('.gallery'), rootMargin: '200px' },
  );
  observer.observe(element);
  return () => {
    pendingTasks.delete(element);
    observer.disconnect();
  };
}

function LivePreview({ entry }: { readonly entry: CatalogEntry }): ReactNode {
  const hostRef = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const host = hostRef.current as HTMLElement;
    let player: ReturnType<typeof mount> | undefined;
    const timer = setTimeout(() => {
      player = mount(host, getPreviewScene(entry, host.clientHeight * devicePixelRatio), {
        time: PREVIEW_TIME,
        poster: previewUrls.get(entry),
      });
      host.style.background = '#000';
    }, HOVER_DELAY_MS);
    return () => {
      clearTimeout(timer);
      player?.dispose();
    };
  }, [entry]);
  return <span ref={hostRef} className="live-preview" />;
}

interface PreviewCardProps {
  readonly entry: CatalogEntry;
  readonly isCurrent: boolean;
  readonly onPress: () => void;
}

export function PreviewCard({ entry, isCurrent, onPress }: PreviewCardProps): ReactNode {
  const pictureRef = useRef<HTMLSpanElement>(null);
  const [url, setUrl] = useState(previewUrls.get(entry));
  useEffect(() => (url ? undefined : requestPreview(entry, pictureRef.current as HTMLElement, setUrl)), [entry, url]);
  return (
    <AriaButton className="preview-card" aria-current={isCurrent} onPress={onPress}>
      {({ isHovered }) => (
        <>
          <span ref={pictureRef} className="preview-picture">
            {url && <img src={url} alt="" draggable={false} />}
            {url && isHovered && <LivePreview entry={entry} />}
          </span>
          {entry.label}
        </>
      )}
    </AriaButton>
  );
}
