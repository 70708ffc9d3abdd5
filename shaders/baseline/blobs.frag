// The benchmark's baseline for blobs: the same march from the bounds, summing every sphere at every step of every pixel.
#define METAL 0
#include ../lib/layer.glsl
#include ../blobs/march.glsl
#include ../blobs/spheres.glsl
#include ../blobs/direct-field.glsl
#include ../blobs/surface.glsl

vec4 shade(vec2 pixel) {
  vec3 ray = getRayDirection(pixel - 0.5 * uScreenSize);
  return traceRay(ray, intersectBounds(ray));
}
