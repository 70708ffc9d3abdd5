// One step of the automaton in src/effects/fire/cells.ts, with four cells per texel. Row 0 is the bottom row.
#include ../lib/hash.glsl

uniform usampler2D uPrevious;
uniform uint uFromKey;
uniform uint uToKey;
uniform uint uBlendFactor;
// The columns inside the margins, from x to y exclusive.
uniform ivec2 uColumnRange;
uniform int uBandStart;
// The column, row and squared radius of the fuel at the pointer.
uniform ivec3 uPointerCell;
out uvec4 outHeat;

uvec4 clearMargins(uvec4 heat, int texelX) {
  ivec4 columns = 4 * texelX + ivec4(0, 1, 2, 3);
  return heat * uvec4(greaterThanEqual(columns, uColumnRange.xxxx)) * uvec4(lessThan(columns, uColumnRange.yyyy));
}

uvec4 fetchCells(int texelX, int row) {
  bool isInside = texelX >= 0 && 4 * texelX < uColumnRange.y;
  return isInside ? texelFetch(uPrevious, ivec2(texelX, row), 0) : uvec4(0);
}

uvec4 getRandomHeat(uint key, ivec2 texelCoord) {
  uint bits = hash(key + uint(2 * texelCoord.x + (texelCoord.y & 1) + 65536 * (texelCoord.y >> 1)));
  return (uvec4(bits) >> uvec4(7, 15, 23, 31) & 1u) * 255u;
}

uvec4 getFuel(ivec2 texelCoord) {
  return (getRandomHeat(uFromKey, texelCoord) * (256u - uBlendFactor) + getRandomHeat(uToKey, texelCoord) * uBlendFactor) >> 8;
}

// `below` is the texel one row down, `left` and `right` are the cells beside it, and `twoBelow` is two rows down.
uvec4 propagateHeat(uint left, uvec4 below, uint right, uvec4 twoBelow, ivec2 texelCoord) {
  uvec4 heat = (uvec4(left, below.xyz) + below + uvec4(below.yzw, right) + twoBelow) >> 2;
  heat -= 2u * uvec4(greaterThan(heat, uvec4(1)));
#if POINTER
  ivec4 offsetX = 4 * texelCoord.x + ivec4(0, 1, 2, 3) - uPointerCell.x;
  int offsetY = texelCoord.y - uPointerCell.y;
  heat += (getFuel(texelCoord) - heat) * uvec4(lessThan(offsetX * offsetX + offsetY * offsetY, uPointerCell.zzzz));
#endif
  return clearMargins(heat, texelCoord.x);
}

void main() {
  ivec2 texelCoord = ivec2(gl_FragCoord.xy);
  int x = texelCoord.x, y = texelCoord.y;
  if (y < 2) {
    outHeat = clearMargins(getFuel(texelCoord), x);
    return;
  }
#if TONGUES
  // Each row depends on the updated rows below it. The two adjacent texels cover the dependencies of four rows, so one
  // pass computes a band of four. Rows below uBandStart are copied from the previous pass.
  int start = min(uBandStart, y + 1);
  uvec4 left = fetchCells(x - 1, start - 1), middle = fetchCells(x, start - 1), right = fetchCells(x + 1, start - 1);
  uvec4 lowerLeft = fetchCells(x - 1, start - 2), lowerMiddle = fetchCells(x, start - 2), lowerRight = fetchCells(x + 1, start - 2);
  for (int row = start; row <= y; row++) {
    uvec4 nextLeft = propagateHeat(0u, left, middle.x, lowerLeft, ivec2(x - 1, row));
    uvec4 nextMiddle = propagateHeat(left.w, middle, right.x, lowerMiddle, ivec2(x, row));
    uvec4 nextRight = propagateHeat(middle.w, right, 0u, lowerRight, ivec2(x + 1, row));
    lowerLeft = left;
    lowerMiddle = middle;
    lowerRight = right;
    left = nextLeft;
    middle = nextMiddle;
    right = nextRight;
  }
  outHeat = middle;
#else
  outHeat = propagateHeat(fetchCells(x - 1, y - 1).w, fetchCells(x, y - 1), fetchCells(x + 1, y - 1).x, fetchCells(x, y - 2), texelCoord);
#endif
}
