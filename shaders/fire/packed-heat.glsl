// Each texel holds four adjacent cells of a row.
uniform usampler2D uHeat;
uniform usampler2D uNextHeat;
// The weight of uNextHeat, from 0 to 255.
uniform uint uNextWeight;

uint fetchHeat(ivec2 cell) {
  ivec2 texelCoord = ivec2(cell.x >> 2, cell.y);
  uvec4 quad = texelFetch(uHeat, texelCoord, 0);
#if INTERPOLATE
  quad = (quad * (256u - uNextWeight) + texelFetch(uNextHeat, texelCoord, 0) * uNextWeight) >> 8;
#endif
  uvec2 pair = (cell.x & 2) == 0 ? quad.xy : quad.zw;
  return (cell.x & 1) == 0 ? pair.x : pair.y;
}
