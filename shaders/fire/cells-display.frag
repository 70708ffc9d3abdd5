// Every intermediate value is exact in float32, so the image equals that of the CPU bit for bit.
#define NO_DITHER
#include ../lib/layer.glsl
#include packed-heat.glsl

uniform sampler2D uCorners;
uniform sampler2D uPalette;
uniform float uCellSize;

vec4 shade(vec2 pixel) {
  // In units of 1/64 cell.
  vec2 position = floor((64.0 * gl_FragCoord.xy + 0.5) / uCellSize);
#if CRISP
  float heat = float(fetchHeat(ivec2(position) >> 6));
#else
  // In cells, from the centre of cell -1.
  position = position * (1.0 / 64.0) + 0.5;
  vec2 weight = fract(position);
  vec4 corners = round(255.0 * texelFetch(uCorners, ivec2(position), 0));
  vec2 rows = corners.xz + (corners.yw - corners.xz) * weight.x;
  float heat = floor(rows.x + (rows.y - rows.x) * weight.y + 0.5);
#endif
  return texture(uPalette, vec2((heat + 0.5) * (1.0 / 256.0)));
}
