import type { Shape } from '../../shapes/schema.ts';
import { evaluateShapeSdf, SdfSample } from '../../shapes/sdf-cpu.ts';
import { getHalfExtents, ShapeList } from '../../shapes/shape-list.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { DATA_TEXTURE_WIDTH } from '../../util/typed-arrays.ts';
import type { Rect, Surface } from './surface.ts';

/**
 * A single-channel map of `clamp(bias - distance / falloff, 0, 1)`, where `distance` is the signed distance to the
 * nearest shape, in pixels.
 */
export interface DistanceMap extends Surface {
  readonly shapes: readonly Shape[];
  readonly canvas: Surface;
  readonly bias: number;
  readonly falloff: number;
}

/** Geometric queries on shapes, in pixels from the canvas's bottom left corner. */
export class ShapeGeometry {
  readonly list = new ShapeList();
  /** Four floats per shape of `list`: the centre and the half extents. */
  readonly boxes = new Float32Array(4 * DATA_TEXTURE_WIDTH);
  readonly #sample = new SdfSample();

  readonly set = memoizeLast((shapes: readonly Shape[], { width, height }: Surface): void => {
    const unit = Math.min(width, height);
    this.list.set(shapes, unit);
    shapes.forEach((shape, index) => {
      this.boxes.set([shape.x * width, (1 - shape.y) * height, ...getHalfExtents(shape, unit)], 4 * index);
    });
  });

  /** Evaluates the shape of `list` at `index`. The gradient has y downward. The next call overwrites the result. */
  evaluateSdf(index: number, x: number, y: number): SdfSample {
    evaluateShapeSdf(this.#sample, this.list, index, x - this.boxes[4 * index], this.boxes[4 * index + 1] - y);
    return this.#sample;
  }

  /** If `mayRotate` is true, the bounds hold for any rotation of `shape`. */
  getBounds(shape: Shape, { width, height }: Surface, mayRotate?: boolean): Rect {
    const extents = getHalfExtents(shape, Math.min(width, height));
    const [halfWidth, halfHeight] = mayRotate ? extents.fill(Math.hypot(...extents)) : extents;
    const [x, y] = [shape.x * width, (1 - shape.y) * height];
    return [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
  }
}
