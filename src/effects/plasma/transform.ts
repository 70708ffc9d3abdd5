import type { Frame } from '../../scene/frame.ts';
import { TAU } from '../../util/scalar.ts';
import type { PlasmaParams } from './schema.ts';

/** The uniforms of `shaders/plasma/transform.glsl`. The CPU renderers read the same values. */
export interface TransformUniforms {
  /** The column-major 2 × 3 matrix from pixel coordinates to pattern space. */
  readonly uTransform: readonly number[];
  /** A Gaussian lens at the pointer: x and y in pixels, the inverse square of its radius, and its strength. */
  readonly uLens: readonly number[];
}

/** The side of a square with the frame's area, in pixels. At `scale: 1` it is the unit length of pattern space. */
export function getMeanSide({ width, height }: Frame<unknown>): number {
  return Math.sqrt(width * height);
}

/** The pixel coordinates of the pattern's origin. */
export function getPatternOrigin({ params, width, height }: Frame<PlasmaParams>): [x: number, y: number] {
  const shorterSide = Math.min(width, height);
  return [width / 2 + params.offsetX * shorterSide, height / 2 + params.offsetY * shorterSide];
}

/** The inverse of the layer's offset, rotation and scale. A positive `lensStrength` magnifies, a negative one shrinks. */
export function getTransformUniforms(
  frame: Frame<PlasmaParams>,
  lensStrength = 0.9,
  unitLength = getMeanSide(frame),
): TransformUniforms {
  const { params, pointer = { x: 0, y: 0, strength: 0 }, width, height } = frame;
  const angle = (TAU * params.rotation) / 360;
  const cos = Math.cos(angle) / params.scale / unitLength;
  const sin = Math.sin(angle) / params.scale / unitLength;
  const [x, y] = getPatternOrigin(frame);
  return {
    uTransform: [cos, -sin, sin, cos, -cos * x - sin * y, sin * x - cos * y],
    uLens: [pointer.x * width, pointer.y * height, 18 / (width * height), lensStrength * pointer.strength],
  };
}

/** The fraction of its distance to the pointer by which the lens displaces the pixel (`x`, `y`). */
export function getLensWeight(lens: readonly number[], x: number, y: number): number {
  return lens[3] && lens[3] * Math.exp(-((x - lens[0]) ** 2 + (y - lens[1]) ** 2) * lens[2]);
}

/** Writes the pattern-space position of the pixel (`x`, `y`) to `point`. */
export function transformPoint(
  point: number[],
  { uTransform: matrix, uLens: lens }: TransformUniforms,
  x: number,
  y: number,
): void {
  const lensWeight = getLensWeight(lens, x, y);
  const lensX = x - lensWeight * (x - lens[0]);
  const lensY = y - lensWeight * (y - lens[1]);
  point[0] = matrix[0] * lensX + matrix[2] * lensY + matrix[4];
  point[1] = matrix[1] * lensX + matrix[3] * lensY + matrix[5];
}
