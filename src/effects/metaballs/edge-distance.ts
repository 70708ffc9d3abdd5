import type { FieldSampler } from './field-evaluator.ts';

/** The signed distance in pixels from the last sample to the edge. Mirrors `shaders/metaballs/edge-distance.glsl`. */
export function getEdgeDistance({ field, gradientX, gradientY }: FieldSampler): number {
  const magnitude = Math.abs(field);
  const gradientLength = Math.sqrt(gradientX * gradientX + gradientY * gradientY + 1e-30);
  return ((Math.sqrt(magnitude) - 1) * Math.max(2 * magnitude, 0.9)) / gradientLength;
}
