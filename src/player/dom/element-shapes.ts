// Replaces a scene's element shapes with boxes and outlines, and keeps them on their elements.
//
// Layout is measured once per animation frame, but only from a reported change until the shapes have stopped changing.
// An idle page therefore requests no frames and reads no layout.
import { deriveLayer, flattenLayers, getEffectSchema, type ValidatedLayer } from '../../scene/layer.ts';
import type { ValidatedScene } from '../../scene/validate.ts';
import { type ElementShape, isElementShape } from '../../shapes/schema.ts';
import type { Backdrop } from './backdrop.ts';
import { type ElementBox, measureBox, type TransformCache } from './element-box.ts';
import { type LayoutChange, observeLayoutCauses, observeMovement } from './element-observer.ts';
import { ElementQuery } from './element-query.ts';

export interface ElementShapeTracker {
  /** Returns `scene` with its element shapes replaced, and tracks those from now on. Throws if a limit is exceeded. */
  resolve(scene: ValidatedScene): ValidatedScene;
  /** Call before drawing a frame, so that it shows that frame's layout. It does nothing while the page is idle. */
  refresh(): void;
  /** Call when the canvas has been resized. */
  remeasure(): void;
}

/** Polling stops after this many consecutive frames without a change. */
const SETTLED_FRAME_COUNT = 2;

function getQueryKey({ trace, selector }: ElementShape): string {
  return `${trace} ${selector}`;
}

function findElementShapes(layer: ValidatedLayer): ElementShape[] {
  return Object.values(layer).flatMap((value) => (Array.isArray(value) ? value.filter(isElementShape) : []));
}

/** Returns `layer` itself if neither it nor a descendant has an element shape. */
function expandLayer(layer: ValidatedLayer, queries: ReadonlyMap<string, ElementQuery>): ValidatedLayer {
  const expandShape = (item: unknown): unknown => {
    if (!isElementShape(item)) return item;
    const { selector: _selector, trace: _trace, ...otherParams } = item;
    return queries.get(getQueryKey(item))?.geometries.map((geometry) => ({ ...otherParams, ...geometry }));
  };
  const children = getEffectSchema(layer).getChildren?.(layer);
  const changes: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(layer) as [string, unknown][]) {
    if (children && value === children) {
      const expanded = children.map((child) => expandLayer(child, queries));
      if (expanded.some((child, index) => child !== children[index])) changes[name] = expanded;
    } else if (Array.isArray(value) && value.some(isElementShape)) {
      changes[name] = value.flatMap(expandShape);
    }
  }
  if (Object.keys(changes).length === 0) return layer;
  try {
    return deriveLayer(layer, changes);
  } catch (cause) {
    const selectors = findElementShapes(layer).map(({ selector }) => `"${selector}"`);
    throw new RangeError(`Too many elements match ${selectors.join(', ')}: ${(cause as Error).message}`, { cause });
  }
}

/** `onChange` is called when `resolve` would return different shapes, and `onError` if an element cannot be traced. */
export function createElementShapeTracker(
  backdrop: Backdrop,
  signal: AbortSignal,
  onChange: () => void,
  onError: (error: Error) => void,
): ElementShapeTracker {
  const { host } = backdrop.layout;
  const scope = { backdrop, onError, onDecode: () => startPolling('style') };
  let queries = new Map<string, ElementQuery>();
  let canvasBox: ElementBox | undefined;
  /** Stays set until polling stops, because a style change may have started an animation. */
  let hasStyleChanged = false;
  /** Cleared by the next measurement. */
  let areMatchesStale = false;
  let unchangedFrameCount = 0;
  /** Non-zero while polling. */
  let frameHandle = 0;
  let measuredFrameTime: CSSNumberish | null = null;
  let movementObservers: (() => void)[] = [];

  /** Returns whether any shape has changed. */
  function measure(measuredQueries: Iterable<ElementQuery>, includesStyle: boolean, includesMatches: boolean): boolean {
    const transforms: TransformCache = new Map();
    canvasBox = measureBox(backdrop.canvas, transforms, includesMatches ? undefined : canvasBox);
    const measurement = { canvasBox, transforms, hasStyleChanged: includesStyle, areMatchesStale: includesMatches };
    let hasChanged = false;
    for (const query of measuredQueries) hasChanged = query.measure(measurement) || hasChanged;
    return hasChanged;
  }

  function measureAndNotify(): void {
    measuredFrameTime = host.ownerDocument.timeline.currentTime;
    const hasChanged = measure(queries.values(), hasStyleChanged, areMatchesStale);
    areMatchesStale = false;
    if (!hasChanged) return;
    unchangedFrameCount = 0;
    onChange();
  }

  function refresh(): void {
    if (frameHandle && measuredFrameTime !== host.ownerDocument.timeline.currentTime) measureAndNotify();
  }

  /** An animation of a tracked element or its content may change the figure too slowly to show in every frame. */
  function hasRunningAnimation(): boolean {
    return host.getAnimations({ subtree: true }).some(({ playState, effect }) => {
      const { target } = effect as KeyframeEffect;
      const elements =
        playState === 'running' ? [...queries.values()].flatMap(({ matches }) => [...matches.keys()]) : [];
      return elements.some((element) => element.contains(target));
    });
  }

  function poll(): void {
    frameHandle = requestAnimationFrame(poll);
    refresh();
    if (++unchangedFrameCount <= SETTLED_FRAME_COUNT || hasRunningAnimation()) return;
    stopTracking();
    hasStyleChanged = false;
    const observe = (element: Element, box?: ElementBox): void => {
      if (box) movementObservers.push(observeMovement(element, box.bounds, () => startPolling('style')));
    };
    observe(backdrop.canvas, canvasBox);
    for (const { matches } of queries.values()) for (const [element, { box }] of matches) observe(element, box);
  }

  function startPolling(change: LayoutChange): void {
    if (signal.aborted || queries.size === 0) return;
    if (change === 'style') hasStyleChanged = areMatchesStale = true;
    unchangedFrameCount = 0;
    if (frameHandle) return;
    stopTracking();
    frameHandle = requestAnimationFrame(poll);
  }

  function stopTracking(): void {
    cancelAnimationFrame(frameHandle);
    frameHandle = 0;
    for (const disconnect of movementObservers) disconnect();
    movementObservers = [];
  }

  observeLayoutCauses(backdrop, startPolling, signal);
  signal.addEventListener('abort', stopTracking);

  return {
    resolve(scene) {
      const nextQueries = new Map<string, ElementQuery>();
      for (const shape of flattenLayers(scene.layers).flatMap(findElementShapes)) {
        const key = getQueryKey(shape);
        nextQueries.set(key, nextQueries.get(key) ?? queries.get(key) ?? new ElementQuery(shape, scope));
      }
      const addedQueries = [...nextQueries].filter(([key]) => !queries.has(key)).map(([, query]) => query);
      if (addedQueries.length > 0) measure(addedQueries, true, true);
      // This may throw, so it precedes any change of state.
      const layers = scene.layers.map((layer) => expandLayer(layer, nextQueries));
      queries = nextQueries;
      if (queries.size === 0) stopTracking();
      else if (addedQueries.length > 0) startPolling('style');
      return { ...scene, layers };
    },
    refresh,
    remeasure() {
      startPolling('style');
      if (frameHandle) measureAndNotify();
    },
  };
}
