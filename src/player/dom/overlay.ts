import type { HostLayout } from './host-layout.ts';
import { setImportantStyle } from './styles.ts';

/** Inserts `overlay` last, first or in between: wherever rules such as `:not(:last-child)` leave the layout unchanged. */
function insertWithoutReflow(parent: HTMLElement | ShadowRoot, overlay: HTMLElement, host: HTMLElement): void {
  const elements = [host, ...parent.children] as HTMLElement[];
  const measureLayout = (): string => String(elements.map((box) => [box.offsetLeft, box.offsetTop, box.offsetHeight]));
  const expected = measureLayout();
  for (const nextSibling of [null, parent.firstChild, parent.lastElementChild]) {
    parent.insertBefore(overlay, nextSibling);
    if (measureLayout() === expected) return;
  }
}

/**
 * Adds a box that covers the host, or the viewport for `body`, until `signal` aborts. It takes no pointer events, and
 * layout containment keeps its children out of every ancestor's scrollable overflow. They must be in flow, because
 * Firefox does not contain the overflow of absolutely positioned children.
 */
export function createOverlay(
  { host, isPage, anchorName }: HostLayout,
  parent: HTMLElement | ShadowRoot,
  signal: AbortSignal,
): HTMLElement {
  const overlay = host.ownerDocument.createElement('div');
  const position = isPage ? 'fixed' : 'absolute';
  setImportantStyle(
    overlay,
    `all:unset;position:${position};inset:0;contain:size layout;pointer-events:none;border-radius:inherit`,
  );
  if (anchorName) {
    setImportantStyle(
      overlay,
      `position-anchor:${anchorName};inset:anchor(top) anchor(right) anchor(bottom) anchor(left)`,
    );
  }
  // Frameworks update a host's text by replacing all of its children.
  const reinsert = (): unknown => overlay.parentNode ?? insertWithoutReflow(parent, overlay, host);
  const observer = new MutationObserver(reinsert);
  reinsert();
  observer.observe(parent, { childList: true });
  signal.addEventListener('abort', () => {
    observer.disconnect();
    overlay.remove();
  });
  return overlay;
}

/** An overlay scrolls with its host's content. This moves `child` of an overlay back into the scrollport. */
export function compensateScroll({ host, isPage, anchorName }: HostLayout, child: HTMLElement): void {
  if (!isPage && !anchorName) setImportantStyle(child, `translate:${host.scrollLeft}px ${host.scrollTop}px`);
}
