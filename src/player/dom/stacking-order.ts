// The canvas has `z-index: -1`, which normally needs the host to be a stacking context. That context would confine a
// descendant such as a drop-down menu to the host's own level. For such a host, the stacking context moves out to the
// nearest ancestor that paints a background, and the host's own background is repainted below the canvas.
import type { HostLayout } from './host-layout.ts';
import { observeResizeDeferred } from './observers.ts';
import { createOverlay } from './overlay.ts';
import { overrideStyle, setImportantStyle } from './styles.ts';

/** The parent in the flat tree. */
function getParent(element: Element): HTMLElement | undefined {
  return element.assignedSlot ?? element.parentElement ?? ((element.getRootNode() as ShadowRoot).host as HTMLElement);
}

/** An element of no area is included, since a closed menu may open outside the host with no change to the DOM. */
function mayOverflowHost(element: Element, host: Element): boolean {
  const [box, hostBox] = [element.getBoundingClientRect(), host.getBoundingClientRect()];
  const overflow = Math.max(
    hostBox.left - box.left,
    hostBox.top - box.top,
    box.right - hostBox.right,
    box.bottom - hostBox.bottom,
  );
  return overflow > 1 || box.width * box.height === 0;
}

/** Whether `element` is out of flow, may extend beyond `host`, and has a positive `z-index` or an ancestor with one. */
function isRaisedPopup(element: Element, host: Element): boolean {
  const { position } = getComputedStyle(element);
  if (position !== 'fixed' && (position !== 'absolute' || getComputedStyle(host).overflow !== 'visible')) return false;
  for (let node: Element | null = element; node && node !== host; node = node.parentElement) {
    if (Number(getComputedStyle(node).zIndex) > 0) return !isPauseControl(node) && mayOverflowHost(element, host);
  }
  return false;
}

function isPauseControl(element: Element): boolean {
  return !!element.firstElementChild?.matches('.glowfield-pause');
}

function hasBackground({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean {
  return backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none';
}

/** Tests the common causes. Missing one is harmless, since the canvas then stays above the same backgrounds. */
function isStackingContext({ position, zIndex, transform }: CSSStyleDeclaration): boolean {
  return /fixed|sticky/.test(position) || (position !== 'static' && zIndex !== 'auto') || transform !== 'none';
}

/** The ancestors of `host`, innermost first. */
function getAncestors(host: HTMLElement): HTMLElement[] {
  const parent = getParent(host);
  return parent ? [parent, ...getAncestors(parent)] : [];
}

function findBackgroundAncestor(host: HTMLElement): HTMLElement | undefined {
  return getAncestors(host).find((ancestor) => {
    const style = getComputedStyle(ancestor);
    if (style.display === 'contents') return false;
    return ancestor === host.ownerDocument.body || hasBackground(style) || isStackingContext(style);
  });
}

/** Moves the stacking context from the host to an ancestor, until `signal` aborts. */
function releaseIsolation(layout: HostLayout, signal: AbortSignal): void {
  const { host } = layout;
  const reverts: (() => void)[] = [];
  const revertStyles = (): void => {
    for (const revert of reverts.splice(0)) revert();
  };
  const background = createOverlay(layout, layout.backdropParent, signal);
  const observer = new MutationObserver(applyStyles);

  function applyStyles(): void {
    if (signal.aborted) return;
    revertStyles();
    const style = getComputedStyle(host);
    const ancestor = findBackgroundAncestor(host);
    if (ancestor && getComputedStyle(ancestor).isolation === 'auto')
      reverts.push(overrideStyle(ancestor, 'isolation', 'isolate'));
    // Clipping to the glyphs hides the host's background but keeps its computed value, which the overlay inherits.
    const isRepainted = !isStackingContext(style) && style.backgroundClip !== 'text';
    if (isRepainted) reverts.push(overrideStyle(host, '-webkit-background-clip', 'text'));
    setImportantStyle(
      background,
      `z-index:-2;background:${isRepainted ? 'inherit' : 'none'};background-clip:border-box`,
    );
    layout.applyStyle();
    // A theme switch can give an ancestor a background, and a framework can rewrite a `style` attribute.
    observer.disconnect();
    for (const element of [host, ...getAncestors(host)]) observer.observe(element, { attributes: true });
  }

  layout.isIsolated = false;
  applyStyles();
  matchMedia('(prefers-color-scheme:dark)').addEventListener('change', applyStyles, { signal });
  observeResizeDeferred(background, signal, applyStyles);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    revertStyles();
    layout.isIsolated = true;
  });
}

/** Keeps the `z-index` of the host's popups effective outside the host, from when it first has one. */
export function preserveStackingOrder(layout: HostLayout, signal: AbortSignal): void {
  const { host } = layout;
  if (signal.aborted) return;
  const observation = new AbortController();
  const checkSubtrees = (roots: Node[]): void => {
    const elements = roots.filter(isElement).flatMap((root) => [root, ...root.querySelectorAll('*')]);
    if (!elements.some((element) => element !== host && isRaisedPopup(element, host))) return;
    observation.abort();
    releaseIsolation(layout, signal);
  };
  const observer = new MutationObserver((records) => {
    const roots = records.flatMap(({ type, target, addedNodes }) => (type === 'childList' ? [...addedNodes] : target));
    checkSubtrees([...new Set(roots)]);
  });
  observer.observe(host, { subtree: true, childList: true, attributeFilter: ['class', 'open', 'hidden'] });
  observation.signal.addEventListener('abort', () => observer.disconnect());
  signal.addEventListener('abort', () => observation.abort());
  // These cover a host that is attached later, media queries, and a popup that moves out of the host as it opens.
  observeResizeDeferred(host, observation.signal, () => checkSubtrees([host]));
  for (const type of ['transitionend', 'animationend'])
    host.addEventListener(type, ({ target }) => checkSubtrees([target as Node]), { signal: observation.signal });
  checkSubtrees([host]);
}

function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}
