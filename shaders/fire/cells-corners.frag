// Gathers the four cells around each grid vertex, so that the display pass interpolates them with one fetch.
#include packed-heat.glsl

uniform ivec2 uLastCell;
out vec4 outCorners;

uint fetchCorner(int x, int y) {
  return fetchHeat(clamp(ivec2(gl_FragCoord.xy) - ivec2(x, y), ivec2(0), uLastCell));
}

void main() {
  outCorners = vec4(fetchCorner(1, 1), fetchCorner(0, 1), fetchCorner(1, 0), fetchCorner(0, 0)) / 255.0;
}
