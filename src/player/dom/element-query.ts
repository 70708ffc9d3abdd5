import type { ElementShape } from '../../shapes/schema.ts';
import { isDeepEqual } from '../../util/memoize.ts';
import type { Backdrop } from './backdrop.ts';
import { type ElementBox, measureBox, type TransformCache } from './element-box.ts';
import { createBoxTracer } from './element-corners.ts';
import {
  createFigurePlacer,
  type Figure,
  type FigureTracer,
  type ShapeGeometry,
  type TracerContext,
} from './element-figure.ts';
import { createImageTracer } from './element-image.ts';
import { createTextTracer } from './element-text.ts';

export interface QueryScope extends Omit<TracerContext, 'label'> {
  readonly backdrop: Backdrop;
}

/** The state that all queries of one measurement share. */
export interface Measurement {
  readonly canvasBox: ElementBox;
  readonly transforms: TransformCache;
  /** If false, figures are reused unless an element's size has changed. */
  readonly hasStyleChanged: boolean;
  readonly areMatchesStale: boolean;
}

interface Match {
  readonly traceFigure: FigureTracer;
  readonly placeFigure: ReturnType<typeof createFigurePlacer>;
  box?: ElementBox;
  figure?: Figure;
}

const PAUSE_BUTTON_SELECTOR = '.glowfield-pause';

const TRACER_FACTORIES = { box: createBoxTracer, text: createTextTracer, image: createImageTracer };

/** Whether `element` is a player's pause button, its content or its overlay. */
function isPauseControl(element: Element): boolean {
  return !!element.closest(PAUSE_BUTTON_SELECTOR) || !!element.firstElementChild?.matches(PAUSE_BUTTON_SELECTOR);
}

/** The elements that match one selector, and their shapes. */
export class ElementQuery {
  /** In document order. */
  matches = new Map<Element, Match>();
  geometries: readonly ShapeGeometry[] = [];
  readonly #shape: ElementShape;
  readonly #scope: QueryScope;

  constructor(shape: ElementShape, scope: QueryScope) {
    this.#shape = shape;
    this.#scope = scope;
  }

  /** Updates `geometries`, and returns whether they have changed. It only reads the DOM. */
  measure({ canvasBox, transforms, hasStyleChanged, areMatchesStale }: Measurement): boolean {
    if (areMatchesStale) this.#updateMatches();
    const geometries: ShapeGeometry[] = [];
    for (const [element, match] of this.matches) {
      const previous = match.box;
      // A half turn or a flip keeps the size of the bounds. It is rare enough for a box, but not for an icon.
      const box = measureBox(
        element,
        transforms,
        hasStyleChanged && this.#shape.trace !== 'box' ? undefined : previous,
      );
      if (hasStyleChanged || box.toViewport !== previous?.toViewport) match.figure = match.traceFigure(box);
      match.box = box;
      const geometry = match.figure && match.placeFigure(match.figure, box, canvasBox);
      if (geometry) geometries.push(geometry);
    }
    if (isDeepEqual(geometries, this.geometries)) return false;
    this.geometries = geometries;
    return true;
  }

  #updateMatches(): void {
    const { selector, trace } = this.#shape;
    const { overlay, layout } = this.#scope.backdrop;
    const { host, contentParent } = layout;
    const elements = [
      ...(selector.includes(':scope') && host.matches(selector) ? [host] : []),
      ...host.querySelectorAll(selector),
      ...(contentParent === host ? [] : contentParent.querySelectorAll(selector)),
    ].filter((element) => !overlay.contains(element) && !isPauseControl(element));
    const createMatch = (element: Element): Match => ({
      traceFigure: TRACER_FACTORIES[trace](element, { ...this.#scope, label: `The ${trace} of "${selector}"` }),
      placeFigure: createFigurePlacer(),
    });
    this.matches = new Map(elements.map((element) => [element, this.matches.get(element) ?? createMatch(element)]));
  }
}
