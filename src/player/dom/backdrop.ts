import { getHostLayout, type HostLayout } from './host-layout.ts';
import type { MountTarget } from './mount-target.ts';
import { observeResizeDeferred } from './observers.ts';
import { compensateScroll, createOverlay } from './overlay.ts';
import { getPosterStyle } from './poster.ts';
import { setImportantStyle } from './styles.ts';

/** A canvas that fills the host, above its background and below its content, until `signal` aborts. */
export class Backdrop {
  readonly layout: HostLayout;
  /** The canvas's parent, which outlives it. */
  readonly overlay: HTMLElement;
  canvas: HTMLCanvasElement;
  readonly #bleed: number;

  constructor(target: MountTarget, bleed: number, signal: AbortSignal) {
    const layout = getHostLayout(target);
    layout.retain(signal);
    this.layout = layout;
    this.#bleed = bleed;
    this.overlay = createOverlay(layout, layout.backdropParent, signal);
    this.canvas = this.overlay.appendChild(layout.host.ownerDocument.createElement('canvas'));
    this.canvas.setAttribute('aria-hidden', 'true');
    setImportantStyle(this.overlay, 'z-index:-1;forced-color-adjust:none');
    setImportantStyle(
      this.canvas,
      `display:block;position:${layout.isPage ? 'sticky' : 'static'};inset:0 auto auto 0;pointer-events:none;border:0;padding:0;max-width:none;max-height:none;border-radius:${bleed || layout.isPage ? 0 : 'inherit'}`,
    );
    this.#positionCanvas();

    // A resize also follows when the host is attached, or a media query or a transform changes its positioning.
    observeResizeDeferred(this.overlay, signal, () => {
      layout.applyStyle();
      this.#positionCanvas();
    });
    layout.host.addEventListener('scroll', () => compensateScroll(layout, this.canvas), { signal });
  }

  replaceCanvas(): void {
    this.canvas = this.canvas.cloneNode() as HTMLCanvasElement;
    this.overlay.replaceChildren(this.canvas);
  }

  /** Shows `poster` behind the canvas's pixels, or removes it if `undefined`. */
  setPoster(poster?: string): void {
    Object.assign(this.canvas.style, { background: 'none' }, getPosterStyle(poster));
  }

  #positionCanvas(): void {
    const { host, isPage, anchorName } = this.layout;
    if (isPage) {
      // A transform on `body` makes it the containing block of the fixed overlay, which then scrolls. The canvas is
      // sticky within it, and its margins reach from the body's box to the viewport's. `lvh` ignores a phone's toolbars.
      const { left, top } = this.overlay.getBoundingClientRect();
      const margin = `${-top - scrollY}px -100vw -100lvh ${-left - scrollX}px`;
      const box = left || top ? `margin:${margin};width:100vw` : 'margin:0;width:100%';
      setImportantStyle(this.canvas, `${box};height:100lvh`);
      return;
    }
    // The overlay is the host's padding box, or its border box if anchored. `bleed` is measured from the border box.
    const style = getComputedStyle(host);
    const [top, right, bottom, left] = ['top', 'right', 'bottom', 'left'].map((side) => {
      const borderWidth = anchorName ? 0 : Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) || 0;
      return this.#bleed && this.#bleed + borderWidth;
    });
    setImportantStyle(
      this.canvas,
      `margin:${-top}px ${-right}px ${-bottom}px ${-left}px;width:calc(100% + ${left + right}px);height:calc(100% + ${top + bottom}px)`,
    );
    compensateScroll(this.layout, this.canvas);
  }
}
