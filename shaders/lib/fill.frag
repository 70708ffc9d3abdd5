#define NO_DITHER
#include layer.glsl

uniform vec4 uColor;

vec4 shade(vec2 pixel) {
  return uColor;
}
