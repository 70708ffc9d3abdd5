#include ../lib/layer.glsl

uniform sampler2D uInput;

vec4 shade(vec2 pixel) {
  return texelFetch(uInput, ivec2(gl_FragCoord.xy), 0);
}
