// The layer's final pass. It is compiled after field.glsl and edge-distance.glsl, and before the shaders of one look
// from looks/, which define shade(). All colours are premultiplied, and all lengths are in pixels.
#include ../lib/layer.glsl

uniform vec4 uBackground;
uniform vec4 uBorder;
uniform vec4 uNegativeBorder;
uniform float uLineWidth;

vec4 blendOver(vec4 source, vec4 destination) {
  return source + (1.0 - source.a) * destination;
}

// The coverage of a pixel whose centre is `distance` inside a straight edge.
float getCoverage(float distance) {
  return clamp(distance + 0.5, 0.0, 1.0);
}

float getLineCoverage(float distance) {
  return getCoverage(distance + 0.5 * uLineWidth) - getCoverage(distance - 0.5 * uLineWidth);
}

// Draws `fill` and its border inside the edge, over `background`.
vec4 compositeFill(vec4 fill, vec4 background, float field, float distance) {
  float coverage = getCoverage(distance);
#if HAS_BORDERS
  vec4 border = field < 0.0 ? uNegativeBorder : uBorder;
  fill = blendOver(border * (1.0 - getCoverage(distance - uLineWidth) / (coverage + 1e-6)), fill);
#endif
  return blendOver(fill * coverage, background);
}
