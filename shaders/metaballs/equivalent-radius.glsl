#include ../lib/shapes.glsl

// The distance at which a shape's kernel is evaluated, with its gradient: 0 at the shape's deepest point, and its depth
// on its boundary. Between 1 and 2 bounding radii it blends into the distance from the centre, so that the far field is
// that of a circle.
vec3 getEquivalentRadius(int shape, vec2 offset) {
  vec4 header = fetchShapeHeader(shape);
  vec3 shapeRadius = evaluateShapeSdf(shape, header, offset) + vec3(header.y, 0.0, 0.0);
  vec3 radial = evaluateRadialSdf(offset);
  float t = clamp(radial.x / header.z - 1.0, 0.0, 1.0);
  vec3 radius = mix(shapeRadius, radial, t * t * (3.0 - 2.0 * t));
  return vec3(max(radius.x, 0.0), radius.yz + (radial.x - shapeRadius.x) * 6.0 * t * (1.0 - t) / header.z * radial.yz);
}

// A lower bound of getEquivalentRadius() within `range` pixels of `offset`. Both blended distances are 1-Lipschitz, and
// the blend is linear in its weight, so the minimum is at one end of the weight's interval.
float getMinEquivalentRadius(int shape, vec2 offset, float range) {
  vec4 header = fetchShapeHeader(shape);
  float radial = length(offset);
  vec2 weights = smoothstep(1.0, 2.0, (radial + vec2(-range, range)) / header.z);
  vec2 radii = mix(vec2(evaluateShapeSdf(shape, header, offset).x + header.y), vec2(radial), weights);
  return max(min(radii.x, radii.y) - range, 0.0);
}
