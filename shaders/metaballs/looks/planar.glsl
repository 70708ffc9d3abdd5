// The common part of the looks that depend only on the field at the pixel. One of them is appended.

// `field` is the value and its gradient, `color` the blend of the sources' colours, and `distance` that to the edge.
vec4 shadePlanar(vec3 field, vec4 color, float distance);

vec4 shade(vec2 pixel) {
  vec4 color;
  vec3 field = sampleField(pixel, color);
  return shadePlanar(field, color, getEdgeDistance(field));
}
