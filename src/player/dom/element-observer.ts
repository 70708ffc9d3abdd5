// No browser API reports that an element has moved. These observers report every likely cause, and an
// IntersectionObserver catches the rest without polling.
import type { Backdrop } from './backdrop.ts';
import { getLayoutParent } from './element-box.ts';

/** `style` may also change an element's figure, and which elements match. `position` changes only bounds. */
export type LayoutChange = 'style' | 'position';

/** Events that start an animation, or that change a pseudo-class or an image. All are seen in the capture phase. */
const STYLE_EVENT_TYPES = [
  ...['transitionrun', 'transitionstart', 'transitionend', 'animationstart', 'animationend'],
  ...['pointerover', 'pointerout', 'pointerdown', 'pointerup', 'focusin', 'focusout'],
  ...['input', 'toggle', 'load'],
];

/** Of the intersection ratio. It corresponds to one pixel of an element 10,000 pixels wide. */
const RATIO_TOLERANCE = 1e-4;
/** In CSS pixels. */
const BOUNDS_TOLERANCE = 0.02;

/** Reports the DOM changes and events that can affect the layout within the host, until `signal` aborts. */
export function observeLayoutCauses(
  { layout: { host, contentParent }, overlay }: Backdrop,
  onChange: (change: LayoutChange) => void,
  signal: AbortSignal,
): void {
  const { ownerDocument } = host;
  const options = { signal, capture: true, passive: true };
  const handleStyleEvent = ({ target }: Event): unknown => target === overlay || onChange('style');
  for (const type of STYLE_EVENT_TYPES) host.addEventListener(type, handleStyleEvent, options);
  ownerDocument.fonts.addEventListener('loadingdone', handleStyleEvent, options);
  ownerDocument.defaultView?.addEventListener('resize', handleStyleEvent, options);
  // Scroll events do not leave a shadow tree.
  for (const target of [ownerDocument, contentParent])
    target.addEventListener('scroll', () => onChange('position'), options);

  const observer = new MutationObserver((records) => {
    if (records.some(({ target }) => !overlay.contains(target))) onChange('style');
  });
  for (const root of [host, contentParent]) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  for (let ancestor = getLayoutParent(host); ancestor; ancestor = getLayoutParent(ancestor)) {
    observer.observe(ancestor, { attributes: true });
  }
  signal.addEventListener('abort', () => observer.disconnect());
}

/**
 * Calls `onMove` when `element` leaves `bounds` by a pixel, or changes size. Returns a function that stops observing.
 *
 * The observer's root is shrunk to just inside the bounds, so any such change alters the intersection ratio.
 */
export function observeMovement(element: Element, bounds: DOMRect, onMove: () => void): () => void {
  const { ownerDocument } = element;
  const { clientWidth, clientHeight } = ownerDocument.scrollingElement ?? ownerDocument.documentElement;
  // Root margins are rounded to whole pixels.
  const [left, top] = [Math.floor(bounds.left + 1), Math.floor(bounds.top + 1)];
  const [right, bottom] = [Math.ceil(bounds.right - 1), Math.ceil(bounds.bottom - 1)];
  const hasArea = right > left && bottom > top;
  // An element without area is reported when it enters the viewport.
  const margins = hasArea ? [-top, right - clientWidth, bottom - clientHeight, -left] : [0];
  let observer: IntersectionObserver;

  function observe(expectedRatio: number): void {
    const threshold = [Math.max(0, expectedRatio - RATIO_TOLERANCE), Math.min(1, expectedRatio + RATIO_TOLERANCE)];
    const rootMargin = margins.map((margin) => `${margin}px`).join(' ');
    observer = new IntersectionObserver(handleEntries, { root: ownerDocument, rootMargin, threshold });
    observer.observe(element);
  }

  function handleEntries(entries: IntersectionObserverEntry[]): void {
    const { intersectionRatio } = entries[entries.length - 1];
    // An entry's own rectangle is not the same measure for every element, such as an SVG shape with a stroke.
    const current = element.getBoundingClientRect();
    const sides = ['left', 'top', 'right', 'bottom'] as const;
    if (sides.some((side) => Math.abs(current[side] - bounds[side]) > BOUNDS_TOLERANCE)) {
      onMove();
    } else if (Math.abs(intersectionRatio - ratio) > RATIO_TOLERANCE / 2) {
      // An ancestor clips the element.
      observer.disconnect();
      ratio = intersectionRatio;
      observe(ratio);
    }
  }

  let ratio = hasArea ? ((right - left) * (bottom - top)) / (bounds.width * bounds.height) : 0;
  observe(ratio);
  return () => observer.disconnect();
}
