#include ../lib/layer.glsl
#include ../lib/raster.glsl

uniform sampler2D uInput;
uniform vec4 uInputTransform;
uniform vec2 uSourceSize;
uniform vec2 uCenter;
uniform vec2 uSize;
// The cosine and sine of the clockwise rotation.
uniform vec2 uRotation;

vec4 shade(vec2 pixel) {
  vec2 offset = mat2(uRotation.x, -uRotation.y, uRotation.y, uRotation.x) * (pixel - uCenter);
  vec2 coverage = clamp(0.5 * uSize - abs(offset) + 0.5, vec2(0.0), min(uSize, 1.0));
  return coverage.x * coverage.y * sampleRaster(uInput, uInputTransform, (offset / (uSize + 1e-6) + 0.5) * uSourceSize);
}
