#include ../lib/tiles.glsl

uniform sampler2D uTiles;
uniform bool uCullsEmptyTiles;

void main() {
  ivec2 tile = getVertexTile();
  vec4 region = texelFetch(uTiles, tile, 0);
  // A culled tile is degenerate.
  setVertexPosition(vec2(tile + getVertexCorner() * int(region.x < region.y || !uCullsEmptyTiles)) * uTileSize);
}
