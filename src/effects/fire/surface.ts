import { clamp } from '../../util/scalar.ts';

/** In canvas pixels, with the origin at the bottom left. */
export type Rect = readonly [left: number, bottom: number, right: number, top: number];

/** Maps a point `p` to `p * scale + offset`. */
export type Transform = readonly [scaleX: number, scaleY: number, offsetX: number, offsetY: number];

/** A grid of `width` × `height` texels that covers `rect`. */
export interface Surface {
  readonly rect: Rect;
  readonly width: number;
  readonly height: number;
}

/** The identity of `unionRects`. */
export const EMPTY_RECT: Rect = [1e9, 1e9, -1e9, -1e9];

export function isEmptyRect([left, bottom, right, top]: Rect): boolean {
  return left >= right || bottom >= top;
}

export function unionRects(a: Rect, b: Rect): Rect {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** `axis` is 0 for the left and right sides, and 1 for the bottom and top. */
export function mapRect(rect: Rect, mapSide: (value: number, axis: number) => number): Rect {
  return [mapSide(rect[0], 0), mapSide(rect[1], 1), mapSide(rect[2], 0), mapSide(rect[3], 1)];
}

export function padRect([left, bottom, right, top]: Rect, padding: number): Rect {
  return [left - padding, bottom - padding, right + padding, top + padding];
}

/** Rounds `rect` to whole pixels and clamps it to `limits`. */
export function clipRect(rect: Rect, limits: Rect): Rect {
  return mapRect(rect, (value, axis) => clamp(Math.round(value), limits[axis], limits[2 + axis]));
}

/** Covers `rect` with texels of at most the given size in pixels. Counts are multiples of 8, so that they rarely change. */
export function createSurface(rect: Rect, texelWidth: number, texelHeight = texelWidth): Surface {
  const [width, height] = [texelWidth, texelHeight].map((texelSize, axis) =>
    clamp(8 * Math.ceil((rect[2 + axis] - rect[axis]) / texelSize / 8), 8, 2048),
  );
  return { rect, width, height };
}

/** Maps texel coordinates of `from` to those of `to`. If `to` is a `Rect`, they run from 0 to 1 across it. */
export function getTransform(from: Surface, to: Surface | Rect): Transform {
  const { rect, width, height } = 'rect' in to ? to : { rect: to, width: 1, height: 1 };
  const [left, bottom, right, top] = from.rect;
  const scaleX = width / (rect[2] - rect[0]);
  const scaleY = height / (rect[3] - rect[1]);
  return [
    (scaleX * (right - left)) / from.width,
    (scaleY * (top - bottom)) / from.height,
    scaleX * (left - rect[0]),
    scaleY * (bottom - rect[1]),
  ];
}
