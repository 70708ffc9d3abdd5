#define NO_DITHER
#include ../lib/layer.glsl

uniform sampler2D uCells;
uniform vec2 uCellsPerPixel;

vec4 shade(vec2 pixel) {
  // The bias assigns a pixel centre that lies exactly on a cell boundary to the same cell in any precision.
  return texelFetch(uCells, ivec2((pixel - 0.01) * uCellsPerPixel), 0);
}
