import { evaluateShapeSdf, type SdfSample } from '../../shapes/sdf-cpu.ts';
import { BOUNDING_RADIUS, DEPTH, SHAPE_STRIDE } from '../../shapes/shape-layout.ts';
import type { ShapeListLike } from '../../shapes/shape-list.ts';
import { clamp, lerp } from '../../util/scalar.ts';

/**
 * The Lipschitz constant of `getEquivalentRadius`. With R = mix(sdf + depth, ρ, smoothstep(ρ/bound − 1)) at distance ρ
 * from the centre, |∇R| ≤ 1 + 1.5·|ρ − sdf − depth|/bound, and that difference approaches `bound` on a thin bar's axis.
 */
export const MAX_EQUIVALENT_RADIUS_GRADIENT = 2.5;

/** The distance that a shape's kernel is evaluated at. Mirrors `shaders/metaballs/equivalent-radius.glsl`. */
export function getEquivalentRadius(
  radius: SdfSample,
  shapes: ShapeListLike,
  shape: number,
  dx: number,
  dy: number,
): SdfSample {
  const bound = shapes.data[shape * SHAPE_STRIDE + BOUNDING_RADIUS];
  radius.setRadial(dx, dy);
  const { value: radialDistance, gradientX: radialX, gradientY: radialY } = radius;
  const t = clamp(radialDistance / bound - 1, 0, 1);
  if (t === 1) return radius;

  evaluateShapeSdf(radius, shapes, shape, dx, dy);
  const shapeRadius = radius.value + shapes.data[shape * SHAPE_STRIDE + DEPTH];
  const blend = t * t * (3 - 2 * t);
  const blendGradient = ((radialDistance - shapeRadius) * 6 * t * (1 - t)) / bound;
  const gradientX = lerp(radius.gradientX, radialX, blend) + blendGradient * radialX;
  const gradientY = lerp(radius.gradientY, radialY, blend) + blendGradient * radialY;
  radius.set(Math.max(lerp(shapeRadius, radialDistance, blend), 0), gradientX, gradientY);
  return radius;
}
