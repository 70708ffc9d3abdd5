import type { Shape } from '../../shapes/schema.ts';
import { clamp } from '../../util/scalar.ts';
import { type FlameFrame, getFuelShapes } from './flame-frame.ts';
import type { FireParams } from './schema.ts';
import { clipRect, EMPTY_RECT, padRect, type Rect, type Surface, unionRects } from './surface.ts';

/** Flames have faded out this many flame heights above the fuel. */
export const MAX_FLAME_HEIGHT_RATIO = 1.25;

/** The distance, in field units, over which the heat of a shape or of the pointer falls off. */
export const FUEL_FALLOFF_UNITS = 12;

/** Field units per flame height. They are the same at any resolution, and so is the composition. */
const UNITS_PER_HEIGHT = { bottom: 128, shapes: 84 };

/** Field units beyond the visible area, which turbulence and the fuel's falloff reach into. */
const MARGIN_UNITS = 14;

/** The rows below the canvas that hold `fuel: 'bottom'`. */
const HIDDEN_ROW_COUNT = 5;

/** Excluding margins. The row count bounds the cost of a replay; the column count fits the smallest texture limit. */
const MAX_ROW_COUNT = 192;
const MAX_COLUMN_COUNT = 1500;

/** Narrower cells would resolve detail that the canvas cannot show. */
const MIN_CELL_PIXELS = 1.75;

/** The simulation grid. Noise and velocities are defined in field units, so they are independent of its resolution. */
export interface FlameGrid extends Surface {
  /** Pixels per field unit. */
  readonly unit: number;
  /** The unit square of the field's coordinates. */
  readonly fieldRect: Rect;
  /** In field units. A step lasts this many ticks, so heat always rises between 2 and 3 rows per step. */
  readonly cellHeight: number;
  /** The area outside which flames have faded out. It may extend beyond the canvas. */
  readonly flameBounds: Rect;
  /** A state is valid for any grid with equal `layout`. */
  readonly layout: readonly number[];
}

function getKeyframes({ timeline, params }: FlameFrame): readonly FireParams[] {
  return timeline?.getKeyframeParams() ?? [params];
}

/** Evaluating a layer copies the shapes that have tracks, and only those. */
function isAnimated(keyframeShape: Shape, { params }: FlameFrame): boolean {
  return !getFuelShapes(params).includes(keyframeShape);
}

/** The maximum lean to the left and to the right, over all keyframes. */
function getWindRange(frame: FlameFrame): number[] {
  return [-1, 1].map((sign) => getKeyframes(frame).reduce((max, { wind }) => Math.max(max, sign * wind), 0));
}

/** The area that flames of `flameHeight` pixels can reach, from the fuel of any keyframe or from the pointer. */
export function getFlameBounds(frame: FlameFrame, flameHeight: number): Rect {
  const { params, pointer, canvas } = frame;
  let fuelBounds: Rect = params.fuel === 'bottom' ? [-1e6, 0, 1e6, 0] : EMPTY_RECT;
  for (const shape of new Set(getKeyframes(frame).flatMap(getFuelShapes))) {
    fuelBounds = unionRects(fuelBounds, frame.geometry.getBounds(shape, canvas, isAnimated(shape, frame)));
  }
  const [left, bottom, right, top] = pointer ? unionRects(fuelBounds, canvas.rect) : fuelBounds;
  const maxRise = MAX_FLAME_HEIGHT_RATIO * flameHeight;
  const [leftReach, rightReach] = getWindRange(frame).map((wind) => (wind + 0.16) * maxRise);
  return [left - leftReach, bottom, right + rightReach, top + maxRise];
}

/** How many times the fuel covers the canvas if a shape has tracks, and else 0. A replay then draws it on every step. */
function estimateOverdraw(frame: FlameFrame): number {
  const { canvas, geometry, width, height } = frame;
  let maxArea = 0;
  for (const shapes of getKeyframes(frame).map(getFuelShapes)) {
    if (!shapes.some((shape) => isAnimated(shape, frame))) return 0;
    const rects = shapes.map((shape) => clipRect(geometry.getBounds(shape, canvas, true), canvas.rect));
    maxArea = Math.max(
      maxArea,
      rects.reduce((area, [left, bottom, right, top]) => area + (right - left) * (top - bottom), 0),
    );
  }
  return maxArea / (width * height);
}

/**
 * Covers the part of `bounds` that affects the canvas. `liveCellHeight` is set while live input is being simulated: the
 * step duration must then stay constant, and no replay limits the row count.
 */
export function createFlameGrid(
  frame: FlameFrame,
  bounds: Rect,
  flameHeight: number,
  liveCellHeight?: number,
): FlameGrid {
  const { params, width, height } = frame;
  const isBottom = params.fuel === 'bottom';
  const maxRise = MAX_FLAME_HEIGHT_RATIO * flameHeight;
  const [leftWind, rightWind] = getWindRange(frame);
  const [left, bottom, right, top] = clipRect(bounds, [
    -maxRise * rightWind,
    -maxRise,
    width + maxRise * leftWind,
    height,
  ]);

  const nominalUnit = flameHeight / UNITS_PER_HEIGHT[isBottom ? 'bottom' : 'shapes'];
  const maxRowCount = MAX_ROW_COUNT * (liveCellHeight ? 2 : 1 / Math.cbrt(Math.max(1, estimateOverdraw(frame) / 2)));
  const minRowPixels = (top - bottom) / maxRowCount;
  const minColumnPixels = (right - left) / MAX_COLUMN_COUNT;
  const cellHeight = liveCellHeight ?? (isBottom || nominalUnit < Math.max(MIN_CELL_PIXELS, minRowPixels) ? 2 : 1);
  const unit = Math.max(nominalUnit, minRowPixels / cellHeight, minColumnPixels / 4);
  const minCellWidth = Math.max(Math.ceil(minColumnPixels / unit), unit > nominalUnit ? 2 : 1);
  const cellWidth = clamp(Math.round(MIN_CELL_PIXELS / unit), minCellWidth, 4);

  // A `height` track scales a bottom fire as a whole. Geometric rounding keeps its layout for a range of heights.
  const isScaling =
    isBottom && getKeyframes(frame).some((keyframe) => keyframe.height !== getKeyframes(frame)[0].height);
  const getCellCount = (pixels: number, cellSize: number): number => {
    const count = (pixels / unit + MARGIN_UNITS) / cellSize;
    return isScaling ? Math.ceil(1.25 ** Math.ceil(Math.log(count) / Math.log(1.25))) : 4 * Math.ceil(count / 4);
  };
  const [originX, originY] = [width / 2, isBottom ? 0 : height / 2];
  const columnsLeft = getCellCount(originX - left, cellWidth);
  const columnsRight = getCellCount(right - originX, cellWidth);
  const rowsBelow = isBottom ? HIDDEN_ROW_COUNT : getCellCount(originY - bottom, cellHeight);
  const rowsAbove = getCellCount(top - originY - (top < height ? 28 * unit : 0), cellHeight);
  const [columnPixels, rowPixels] = [cellWidth * unit, cellHeight * unit];
  const [paddedLeft, paddedBottom, paddedRight] = padRect(bounds, 6 * unit);
  return {
    rect: [
      originX - columnsLeft * columnPixels,
      originY - rowsBelow * rowPixels,
      originX + columnsRight * columnPixels,
      originY + rowsAbove * rowPixels,
    ],
    width: columnsLeft + columnsRight,
    height: rowsBelow + rowsAbove,
    unit,
    fieldRect: [originX, originY, originX + unit, originY + unit],
    cellHeight,
    flameBounds: [paddedLeft, paddedBottom, paddedRight, bounds[3]],
    layout: [cellWidth, columnsLeft, columnsRight, rowsAbove, Math.fround(flameHeight / unit)],
  };
}
