/** The 2×2 matrix that maps (x, y) to (a·x + c·y, b·x + d·y). */
export type LinearMap = readonly [a: number, b: number, c: number, d: number];

export type Vector = readonly [x: number, y: number];

/** An element's border box. Its local coordinates are CSS pixels before transforms, relative to its centre. */
export interface ElementBox {
  /** The bounds in the viewport. An affine transform maps the box's centre to the centre of these bounds. */
  readonly bounds: DOMRect;
  /** From local offsets to viewport offsets: the CSS transforms of the element and of its ancestors. */
  readonly toViewport: LinearMap;
  readonly width: number;
  readonly height: number;
}

export const IDENTITY: LinearMap = [1, 0, 0, 1];

/** In CSS pixels. Layout has a resolution of 1/64. */
const SIZE_TOLERANCE = 0.005;

/** Returns the map that applies `second`, and then `first`. */
export function multiplyMaps(first: LinearMap, second: LinearMap): LinearMap {
  return [...applyMap(first, second[0], second[1]), ...applyMap(first, second[2], second[3])];
}

export function invertMap([a, b, c, d]: LinearMap): LinearMap {
  const determinant = a * d - b * c;
  return [d / determinant, -b / determinant, -c / determinant, a / determinant];
}

export function applyMap(map: LinearMap, x: number, y: number): Vector {
  return [map[0] * x + map[2] * y, map[1] * x + map[3] * y];
}

/** The parent in the flat tree, which includes slots and shadow hosts. */
export function getLayoutParent(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

function readOwnTransform(element: Element): LinearMap {
  const { rotate, scale, transform } = getComputedStyle(element);
  // `rotate` with an axis, and `scale` along z, are three-dimensional and are ignored.
  const functions = [
    rotate.endsWith('deg') && !rotate.includes(' ') ? `rotate(${rotate})` : '',
    scale && scale !== 'none' ? `scale(${scale.split(' ', 2)})` : '',
    transform === 'none' ? '' : transform,
  ].join('');
  if (!functions) return IDENTITY;
  const { a, b, c, d } = new DOMMatrixReadOnly(functions);
  return [a, b, c, d];
}

/** The accumulated transforms of the elements that one measurement has visited. */
export type TransformCache = Map<Element, LinearMap>;

function readTransform(element: Element | undefined, cache: TransformCache): LinearMap {
  if (!element) return IDENTITY;
  const map =
    cache.get(element) ?? multiplyMaps(readTransform(getLayoutParent(element), cache), readOwnTransform(element));
  cache.set(element, map);
  return map;
}

/** Reads no styles if the bounds have the size of `previous`, since only a translation can have changed. */
export function measureBox(element: Element, cache: TransformCache, previous?: ElementBox): ElementBox {
  const bounds = element.getBoundingClientRect();
  if (
    previous &&
    Math.abs(bounds.width - previous.bounds.width) + Math.abs(bounds.height - previous.bounds.height) < SIZE_TOLERANCE
  ) {
    return { bounds, toViewport: previous.toViewport, width: previous.width, height: previous.height };
  }
  const toViewport = readTransform(element, cache);
  const [a, b, c, d] = toViewport;
  if (!b && !c) return { bounds, toViewport, width: bounds.width / Math.abs(a), height: bounds.height / Math.abs(d) };
  // The bounds of a rotated box do not determine its size. These properties are rounded to whole pixels.
  const { offsetWidth: width = element.clientWidth, offsetHeight: height = element.clientHeight } =
    element as Partial<HTMLElement>;
  return { bounds, toViewport, width, height };
}

/** The centre of `bounds`, which are in the viewport, in the local coordinates of `box`. */
export function getLocalCenter(box: ElementBox, bounds: DOMRect): Vector {
  return applyMap(
    invertMap(box.toViewport),
    bounds.x - box.bounds.x + (bounds.width - box.bounds.width) / 2,
    bounds.y - box.bounds.y + (bounds.height - box.bounds.height) / 2,
  );
}

/** Resolves a computed `<length-percentage>`, such as `4px`, `50%` or `calc(50% - 4px)`. */
export function resolveLength(text: string, referenceLength: number): number {
  const terms = text.replace(/([+-]) /g, '$1').match(/[+-]?[\d.]+(e[+-]?\d+)?%?/g) ?? [];
  return terms.reduce(
    (sum, term) => sum + Number.parseFloat(term) * (term.endsWith('%') ? referenceLength / 100 : 1),
    0,
  );
}

/** Resolves a computed pair such as `50% 4px` against a width and a height. One value stands for both. */
export function resolveLengthPair(text: string, width: number, height: number): Vector {
  const [horizontal = '0', vertical = horizontal] = text.match(/calc\(.*?\)|\S+/g) ?? [];
  return [resolveLength(horizontal, width), resolveLength(vertical, height)];
}
