// The sources, laid out as in src/effects/metaballs/source-list.ts, and the kernel of the field.
#include ../lib/links.glsl

uniform sampler2D uGeometry;
uniform sampler2D uColors;
uniform sampler2D uFalloffAttributes;
// The sorted sources are circles of the layer's power, so they have no falloff attributes.
uniform sampler2D uSortedGeometry;
uniform sampler2D uSortedColors;
uniform float uLayerHalfPower;
// The first cell, the nodes or tiles per cell side, and the cells per row.
uniform ivec3 uCellLayout;

// The first link of the cell that contains a node or a tile.
int fetchFirstLink(ivec2 coord) {
  coord /= uCellLayout.y;
  return fetchElement(uHeads, uCellLayout.x + coord.y * uCellLayout.z + coord.x).x;
}

// Both kernels return their value and their derivative with respect to `distanceSquared`.

// (strength / distanceSquared) ^ halfPower, kept finite.
vec2 evaluateKernel(float strength, float distanceSquared, float halfPower) {
  float inverse = 1.0 / (distanceSquared + 1e-4);
#if HAS_POWERS
  float field = exp2(min(halfPower * log2(strength * inverse + 1e-30), 40.0));
  return vec2(field, -halfPower * field * inverse);
#else
  return strength * inverse * vec2(1.0, -inverse);
#endif
}

// The kernel beyond the radius r, where `cutoff` is 1/r². Within it, the cubic Taylor polynomial about r².
vec2 evaluateSmoothedKernel(float strength, float distanceSquared, float halfPower, float cutoff) {
#if HAS_POWERS
  float ratio = distanceSquared * cutoff;
  float clampedRatio = max(ratio, 1.0);
  float t = clampedRatio - ratio;
  vec2 exponents = halfPower + vec2(1.0, 2.0);
  return evaluateKernel(strength * cutoff, clampedRatio, halfPower) * vec2(
    1.0 + t * halfPower * (1.0 + t * exponents.x * (0.5 + t * exponents.y * (1.0 / 6.0))),
    cutoff * (1.0 + t * exponents.x * (1.0 + t * exponents.y * 0.5))
  );
#else
  float inverse = min(1.0 / (distanceSquared + 1e-4), cutoff);
  float t = max(1.0 - distanceSquared * cutoff, 0.0);
  return strength * inverse * vec2((1.0 + t) * (1.0 + t * t), inverse * (t * (-2.0 - 3.0 * t) - 1.0));
#endif
}

// A source's weight in the colour blend is `colorWeight` times the square of this. It falls off faster than the field,
// so that a ball keeps its colour, and saturates inside, so that overlapping balls blend gradually.
vec2 saturateFields(vec2 fields, float colorWeight) {
  return fields / (1.0 + colorWeight * fields);
}

// Converts a kernel's value and derivative to a value and a gradient.
vec3 toValueAndGradient(vec2 kernel, vec2 offset) {
  return vec3(kernel.x, 2.0 * kernel.y * offset);
}
