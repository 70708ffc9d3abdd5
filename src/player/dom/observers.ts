/** Returns an observer from the window of `element`, which may be an iframe's. It disconnects when `signal` aborts. */
function createResizeObserver(element: Element, signal: AbortSignal, callback: ResizeObserverCallback): ResizeObserver {
  const observer = new (element.ownerDocument.defaultView ?? window).ResizeObserver(callback);
  signal.addEventListener('abort', () => observer.disconnect());
  return observer;
}

/** Calls `onResize` in a task after each resize, since changing the layout within an observer's callback is an error. */
export function observeResizeDeferred(element: Element, signal: AbortSignal, onResize: () => void): void {
  createResizeObserver(element, signal, () => setTimeout(() => signal.aborted || onResize())).observe(element);
}

/** The product of the CSS `zoom` of `element` and its ancestors. */
function getEffectiveZoom(element?: Element | null): number {
  if (!element) return 1;
  const parent = element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  return (Number(getComputedStyle(element).getPropertyValue('zoom')) || 1) * getEffectiveZoom(parent);
}

/** Reports the size of `canvas` in device pixels, before each paint in which it has changed. */
export function observeSize(
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
  onSize: (size: [number, number]) => void,
): void {
  const observer = createResizeObserver(canvas, signal, ([{ contentRect, devicePixelContentBoxSize }]) => {
    const exact = devicePixelContentBoxSize?.[0];
    const scale = devicePixelRatio * getEffectiveZoom(canvas);
    const [width, height] = [contentRect.width * scale, contentRect.height * scale];
    // Safari has no exact size, and under Chrome's device emulation it is that of the physical display.
    const isExact = exact && Math.abs(exact.inlineSize - width) + Math.abs(exact.blockSize - height) <= 2;
    onSize(isExact ? [exact.inlineSize, exact.blockSize] : [Math.round(width), Math.round(height)]);
  });
  const observeCanvas = (): void => {
    const hasExactSize = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    observer.disconnect();
    observer.observe(canvas, { box: hasExactSize ? 'device-pixel-content-box' : 'content-box' });
    matchMedia(`(resolution:${devicePixelRatio}dppx)`).addEventListener('change', observeCanvas, {
      signal,
      once: true,
    });
  };
  observeCanvas();
}

/** Reports whether `canvas` intersects the viewport of a visible document. */
export function observeVisibility(
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
  onChange: (isVisible: boolean) => void,
): void {
  let isIntersecting = false;
  const emitChange = (): void => onChange(isIntersecting && !canvas.ownerDocument.hidden);
  const observer = new IntersectionObserver((entries) => {
    ({ isIntersecting } = entries[entries.length - 1]);
    emitChange();
  });
  observer.observe(canvas);
  canvas.ownerDocument.addEventListener('visibilitychange', emitChange, { signal });
  signal.addEventListener('abort', () => observer.disconnect());
}
