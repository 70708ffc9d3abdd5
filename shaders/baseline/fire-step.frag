// The benchmark's baseline for classic fire: one cell per texel, and every row in every step.
#include ../lib/hash.glsl

uniform usampler2D uPrevious;
uniform uint uFuelKey;
uniform int uColumnCount;
out uvec4 outHeat;

uint fetchHeat(int x, int y) {
  return x >= 0 && x < uColumnCount ? texelFetch(uPrevious, ivec2(x, y), 0).x : 0u;
}

void main() {
  int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
  if (y < 2) {
    // One hash serves four cells: each takes the top bit of one byte.
    outHeat = uvec4((hash(uFuelKey + uint(2 * (x >> 2) + y)) >> 7 + 8 * (x & 3) & 1u) * 255u);
    return;
  }
  uint heat = fetchHeat(x - 1, y - 1) + fetchHeat(x, y - 1) + fetchHeat(x + 1, y - 1) + fetchHeat(x, y - 2) >> 2;
  outHeat = uvec4(heat > 1u ? heat - 2u : heat);
}
