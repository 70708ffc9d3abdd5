#include ../lib/layer.glsl
#include ../lib/raster.glsl

uniform sampler2D uInput;
uniform vec4 uInputTransform;

vec4 shade(vec2 pixel) {
  return sampleRaster(uInput, uInputTransform, pixel);
}
