import { transformRings } from '../../contours/ring.ts';
import { MAX_EXTENT, MAX_SPAN, type Outline } from '../../shapes/schema.ts';
import { memoizeLast } from '../../util/memoize.ts';
import {
  applyMap,
  type ElementBox,
  getLocalCenter,
  invertMap,
  type LinearMap,
  multiplyMaps,
  type Vector,
} from './element-box.ts';

/** An outline whose `viewBox` covers a rectangle in an element's local coordinates. */
export interface OutlineFigure {
  readonly outline: Outline;
  readonly center: Vector;
  readonly width: number;
  readonly height: number;
}

/** The element's border box, with the horizontal and vertical radius of each corner, clockwise from the top left. */
export interface BoxFigure {
  readonly radii: readonly Vector[];
}

/** What is traced of an element, independent of its position. */
export type Figure = OutlineFigure | BoxFigure;

/** Returns an element's figure, or `undefined` if it has none. It may return its previous result if that still holds. */
export type FigureTracer = (box: ElementBox) => Figure | undefined;

export interface TracerContext {
  /** The subject of error messages. */
  readonly label: string;
  /** Called if the element cannot be traced. It then has no shape, and the rest of the scene continues. */
  readonly onError: (error: Error) => void;
  /** Called when a figure becomes available asynchronously. */
  readonly onDecode: () => void;
}

/** The geometric parameters of a box or outline shape. */
export type ShapeGeometry = Readonly<Record<string, unknown>>;

/** The largest error, in CSS pixels, for which a transform counts as a similarity and an ellipse as a circle. */
const DISTORTION_TOLERANCE = 0.5;
const SEGMENTS_PER_CORNER = 24;
const CORNER_SIGNS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** Rounds to 1/128 pixel, so that the float32 noise of bounds during scrolling is not a change. */
function quantize(length: number): number {
  return Math.round(128 * length) / 128;
}

function createRoundedRing({ width, height }: ElementBox, { radii }: BoxFigure): number[] {
  return radii.flatMap(([radiusX, radiusY], corner) => {
    const [signX, signY] = CORNER_SIGNS[corner];
    const pointCount = radiusX * radiusY > 0 ? SEGMENTS_PER_CORNER + 1 : 1;
    return Array.from({ length: pointCount }, (_, index) => {
      const angle = (Math.PI / 2) * (2 + corner + index / SEGMENTS_PER_CORNER);
      return [
        signX * (width / 2 - radiusX) + radiusX * Math.cos(angle),
        signY * (height / 2 - radiusY) + radiusY * Math.sin(angle),
      ];
    }).flat();
  });
}

/** The rings of `figure` in local pixels, relative to its centre. */
function getLocalRings({ outline, width }: OutlineFigure): number[][] {
  const viewBox = outline.viewBox as readonly number[];
  return transformRings(
    outline.rings as number[][],
    (value, axis) => ((value - viewBox[axis] - viewBox[axis + 2] / 2) * width) / viewBox[2],
  ) as number[][];
}

/** Applies `map` to rings around the origin. The outline's view box is a centred square of side `side`. */
function createDistortedOutline(rings: number[][], map: LinearMap, side: number): object {
  return {
    rings: rings.map((ring) =>
      ring.map((_, index) => quantize(applyMap(map, ring[index & ~1], ring[index | 1])[index & 1])),
    ),
    viewBox: [-side / 2, -side / 2, side, side],
  };
}

/**
 * Returns a function that places a figure on the canvas. It returns `undefined` if the figure is empty, or beyond the
 * range of a shape's position.
 *
 * The map from the element to the canvas is split by QR decomposition into a rotation, which every shape supports, and
 * a scale with shear. If a shape's parameters cannot express the latter, it is applied to the points of an outline.
 */
export function createFigurePlacer(): (
  figure: Figure,
  box: ElementBox,
  canvas: ElementBox,
) => ShapeGeometry | undefined {
  const getDistortedOutline = memoizeLast(createDistortedOutline);

  return (figure, box, canvas) => {
    const toCanvas = multiplyMaps(invertMap(canvas.toViewport), box.toViewport);
    const [a, b, c, d] = toCanvas;
    const scaleX = Math.hypot(a, b);
    const [shear, scaleY] = [(a * c + b * d) / scaleX, (a * d - b * c) / scaleX];
    const isBox = 'radii' in figure;
    const { width, height } = isBox ? box : figure;
    const unit = quantize(Math.min(canvas.width, canvas.height));
    const [centerX, centerY] = getLocalCenter(canvas, box.bounds);
    const [offsetX, offsetY] = isBox ? [0, 0] : applyMap(toCanvas, ...figure.center);
    const x = 0.5 + quantize(centerX + offsetX) / quantize(canvas.width);
    const y = 0.5 + quantize(centerY + offsetY) / quantize(canvas.height);
    // The comparisons are false for NaN, which a singular transform or an empty canvas gives.
    if (!(Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) < MAX_EXTENT && Math.abs(width * height * scaleY) > 0)) {
      return undefined;
    }

    const rotation = quantize((Math.atan2(b, a) * 180 * 8) / Math.PI) / 8;
    const toLength = (pixels: number, max = MAX_SPAN): number => Math.min(quantize(pixels) / unit, max);
    const isNegligible = (pixels: number): boolean => Math.abs(pixels) / 2 <= DISTORTION_TOLERANCE;
    if (isNegligible(shear * height)) {
      if (
        isBox &&
        scaleY > 0 &&
        figure.radii.every((radius) => isNegligible(radius[0] * scaleX - radius[1] * scaleY))
      ) {
        const cornerRadius = figure.radii.map((radius) =>
          toLength((radius[0] * scaleX + radius[1] * scaleY) / 2, MAX_EXTENT),
        );
        return {
          shape: 'box',
          x,
          y,
          rotation,
          width: toLength(width * scaleX),
          height: toLength(height * scaleY),
          cornerRadius,
        };
      }
      if (!isBox && isNegligible((scaleX - scaleY) * height)) {
        return { shape: figure.outline, x, y, rotation, size: toLength(Math.max(width, height) * scaleX) };
      }
    }
    const rings = isBox ? [createRoundedRing(box, figure)] : getLocalRings(figure);
    const side = quantize(Math.max(width * scaleX, height * Math.abs(scaleY)));
    return {
      shape: getDistortedOutline(rings, [scaleX, 0, shear, scaleY], side),
      x,
      y,
      rotation,
      size: toLength(side),
    };
  };
}
