import { decodeImage } from '../../shapes/image.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { type ElementBox, resolveLengthPair } from './element-box.ts';
import type { FigureTracer, TracerContext } from './element-figure.ts';
import { traceElementDrawing } from './element-raster.ts';

/** In an element's local coordinates. */
interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The properties that decide what an SVG element covers. A standalone copy has no access to the page's rules. */
const SVG_PROPERTIES =
  /^(color|display|visibility|opacity|fill|stroke|stop-|paint-order|font-|text-anchor|letter-spacing|dominant-baseline)/;

/** An outline is reused for every size within this factor of the size at which it was traced. */
const SIZE_CLASS_RATIO = 2;

function getContentBox(style: CSSStyleDeclaration, box: ElementBox): Rect {
  const [left, top, right, bottom] = ['left', 'top', 'right', 'bottom'].map(
    (side) =>
      Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) +
      Number.parseFloat(style.getPropertyValue(`padding-${side}`)),
  );
  const [width, height] = [box.width - left - right, box.height - top - bottom];
  return { x: left - box.width / 2, y: top - box.height / 2, width, height };
}

/** Where `object-fit` and `object-position` put `image`. */
function getObjectRect(
  { naturalWidth, naturalHeight }: HTMLImageElement,
  style: CSSStyleDeclaration,
  content: Rect,
): Rect {
  const ratios = [content.width / naturalWidth, content.height / naturalHeight];
  const scales: Record<string, number | undefined> = {
    contain: Math.min(...ratios),
    cover: Math.max(...ratios),
    none: 1,
    'scale-down': Math.min(1, ...ratios),
  };
  const scale = scales[style.objectFit];
  if (!scale) return content;
  const [width, height] = [scale * naturalWidth, scale * naturalHeight];
  const [x, y] = resolveLengthPair(style.objectPosition, content.width - width, content.height - height);
  return { x: content.x + x, y: content.y + y, width, height };
}

function intersectRects(first: Rect, second: Rect): Rect {
  const [x, y] = [Math.max(first.x, second.x), Math.max(first.y, second.y)];
  const width = Math.min(first.x + first.width, second.x + second.width) - x;
  return { x, y, width, height: Math.min(first.y + first.height, second.y + second.height) - y };
}

/** A standalone document that draws what `svg` draws in a content box of `width` × `height`. */
function serializeSvg(svg: SVGSVGElement, width: number, height: number): Blob {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>('*')];
  copy.removeAttribute('style');
  for (const [index, original] of [svg, ...svg.querySelectorAll('*')].entries()) {
    // A definition inherits from the `use` that refers to it, so its own computed style does not apply.
    if (original.closest('defs, symbol')) continue;
    const style = getComputedStyle(original);
    for (const name of style) {
      if (SVG_PROPERTIES.test(name)) copies[index].style?.setProperty(name, style.getPropertyValue(name));
    }
  }
  // The page may hide the element itself, to show the effect in its place.
  copy.style.opacity = '1';
  const definitions = copy.appendChild(svg.ownerDocument.createElementNS(svg.namespaceURI, 'defs'));
  for (const { href } of svg.querySelectorAll('use')) {
    const target = (svg.getRootNode() as Document).getElementById?.(href.baseVal.slice(1));
    if (target && !svg.contains(target)) definitions.append(target.cloneNode(true));
  }
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' });
}

/** Returns a function that gives the latest decoded copy of `svg`. `onDecode` is called when a newer one is ready. */
function createSvgDecoder(
  svg: SVGSVGElement,
  { label, onDecode, onError }: TracerContext,
): (content: Rect) => HTMLImageElement | undefined {
  let image: HTMLImageElement | undefined;
  let key: string | undefined;
  return ({ width, height }) => {
    // With a view box, the figure depends only on the aspect ratio.
    const viewBox = svg.getAttribute('viewBox');
    const requestKey = `${viewBox ? (width / height).toFixed(3) : [width, height]} ${viewBox} ${svg.innerHTML}`;
    if (requestKey !== key) {
      key = requestKey;
      decodeImage(serializeSvg(svg, width, height)).then(
        (decoded) => {
          if (key !== requestKey) return;
          image = decoded;
          onDecode();
        },
        (cause) => onError(new Error(`${label} could not be decoded as an image`, { cause })),
      );
    }
    return image;
  };
}

/** Traces an `<img>` or an inline `<svg>`. */
export function createImageTracer(element: Element, tracerContext: TracerContext): FigureTracer {
  const { label, onError } = tracerContext;
  if (!element.matches('img, svg')) {
    onError(new TypeError(`${label} must be an <img> or an <svg>, not <${element.localName}>`));
    return () => undefined;
  }
  const style = getComputedStyle(element);
  const decodeSvg = element.matches('svg') && createSvgDecoder(element as SVGSVGElement, tracerContext);
  let image: HTMLImageElement | undefined;
  /** `placement` is the image's rectangle as fractions of the visible part, whose height is `1 / aspectRatio`. */
  const traceImage = memoizeLast((_url: string, width: number, aspectRatio: number, placement: readonly number[]) => {
    const height = width / aspectRatio;
    const [x, y, relativeWidth, relativeHeight] = placement;
    return traceElementDrawing(tracerContext, { width, height }, (context) =>
      context.drawImage(
        image as HTMLImageElement,
        x * width,
        y * height,
        relativeWidth * width,
        relativeHeight * height,
      ),
    );
  });

  return (box) => {
    const content = getContentBox(style, box);
    if (!(Math.min(content.width, content.height) > 0)) return undefined;
    image = decodeSvg ? decodeSvg(content) : (element as HTMLImageElement);
    if (!image?.complete || !image.naturalWidth) return undefined;
    const object = decodeSvg ? content : getObjectRect(image, style, content);
    const { x, y, width, height } = intersectRects(object, content);
    if (!(Math.min(width, height) > 0)) return undefined;
    const round = (ratio: number): number => Number(ratio.toPrecision(4));
    const outline = traceImage(
      image.currentSrc,
      SIZE_CLASS_RATIO ** Math.ceil(Math.log(width) / Math.log(SIZE_CLASS_RATIO)),
      round(width / height),
      [(object.x - x) / width, (object.y - y) / height, object.width / width, object.height / height].map(round),
    );
    return outline && { outline, center: [x + width / 2, y + height / 2], width, height };
  };
}
