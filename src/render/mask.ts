// A mask's coverage is the union of its shapes' coverages. Each rises with the signed distance inward from the shape's
// edge: over one pixel for anti-aliasing, or along a smoothstep of the feather's width.
import type { Frame } from '../scene/frame.ts';
import type { ValidatedLayer } from '../scene/layer.ts';
import type { Shape } from '../shapes/schema.ts';
import { getHalfExtents } from '../shapes/shape-list.ts';
import { clamp, TAU } from '../util/scalar.ts';

/** The values that a mask's coverage depends on. `feather` is in pixels. */
export type MaskInputs = [
  shapes: readonly Shape[],
  feather: number,
  isInverted: boolean,
  width: number,
  height: number,
];

export interface MaskShape {
  readonly center: readonly [x: number, y: number];
  /** The pixels that it may cover, with the origin at the top left. */
  readonly bounds: readonly [left: number, top: number, right: number, bottom: number];
  /**
   * A box is feathered along each axis separately, since its distance field has creases on the diagonals. For other
   * shapes the half size is too large to have an effect.
   */
  readonly box: readonly [cosine: number, sine: number, halfWidth: number, halfHeight: number];
}

export function getMaskInputs({ params, width, height }: Frame<ValidatedLayer>): MaskInputs {
  return [params.mask ?? [], (params.maskFeather ?? 0) * Math.min(width, height), !!params.maskInvert, width, height];
}

export function layOutMaskShape(shape: Shape, width: number, height: number): MaskShape {
  const unit = Math.min(width, height);
  const [x, y] = [shape.x * width, shape.y * height];
  const [extentX, extentY] = getHalfExtents(shape, unit);
  const angle = (TAU * shape.rotation) / 360;
  const isFilledBox = shape.shape === 'box' && shape.stroke === undefined;
  const [halfWidth, halfHeight] = isFilledBox ? [(unit * shape.width) / 2, (unit * shape.height) / 2] : [1e9, 1e9];
  return {
    center: [x, y],
    bounds: [
      clamp(Math.floor(x - extentX - 1), 0, width),
      clamp(Math.floor(y - extentY - 1), 0, height),
      clamp(Math.ceil(x + extentX + 1), 0, width),
      clamp(Math.ceil(y + extentY + 1), 0, height),
    ],
    box: [Math.cos(angle), Math.sin(angle), halfWidth, halfHeight],
  };
}
