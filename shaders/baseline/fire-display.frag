// The benchmark's baseline for classic fire: maps each cell's heat through the palette.
#define NO_DITHER
#include ../lib/layer.glsl

uniform usampler2D uHeat;
uniform sampler2D uPalette;
uniform float uCellSize;

vec4 shade(vec2 pixel) {
  uint heat = texelFetch(uHeat, ivec2(gl_FragCoord.xy / uCellSize), 0).x;
  return texelFetch(uPalette, ivec2(heat, 0), 0);
}
