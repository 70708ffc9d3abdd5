// Draws the tiles that tile-cull.frag keeps, and passes them the far field at their corners.
#include ../lib/quadratic.glsl
#include ../lib/tiles.glsl
#include ../lib/data-texture.glsl
#include source-color.glsl
#include node.glsl
#define VARYING out
#include varyings.glsl

uniform usampler2D uTileData;
uniform usampler2D uTileRanges;
// The sorted sources if there are any, or else the linked ones.
uniform sampler2D uVaryingGeometry;
uniform sampler2D uVaryingColors;

// encodeQuadraticVertex() for each channel.
mat3x4 encodeQuadraticColor(mat3x4 color, vec2 position) {
  return mat3x4(color * vec3(1.0, -0.5 * position), color[1], color[2]);
}

#if USE_SOURCE_VARYINGS
// `sourceNumber` is the source's index + 1, or 0 for none.
void writeSourceVarying(int slotIndex, int sourceNumber) {
  int source = max(sourceNumber - 1, 0);
  vGeometry[slotIndex] = float(sourceNumber > 0) * fetchElement(uVaryingGeometry, source);
#if HAS_COLORS
  vColors[slotIndex] = decodeColor(fetchElement(uVaryingColors, source));
#endif
}
#endif

void main() {
  ivec2 tile = getVertexTile();
  ivec4 tileData = ivec4(texelFetch(uTileData, tile, 0));
  // A culled tile is degenerate.
  gl_Position = vec4(1.0);
  if (tileData.w == 0) return;
  ivec2 corner = getVertexCorner();
  vec2 position = vec2(corner) * uTileSize;
  setVertexPosition(vec2(tile + corner) * uTileSize);

  vTile = vec3(vec2(tile) * uTileSize, tileData.w - 1);
#if HAS_SORTED_SOURCES
  vRanges = texelFetch(uTileRanges, tile, 0);
#endif
#if USE_SOURCE_VARYINGS
  writeSourceVarying(0, tileData.x);
  writeSourceVarying(1, tileData.y);
  writeSourceVarying(2, tileData.z);
#endif

  Node node = fetchNode(tile + corner, 0);
  vField = encodeQuadraticVertex(node.field, position);
#if HAS_COLORS
  vColor = encodeQuadraticColor(node.color, position);
#if IS_TRANSLUCENT
  vWeight = encodeQuadraticVertex(node.weight, position);
#endif
#if HAS_NEGATIVES
  node = fetchNode(tile + corner, 1);
  vNegativeColor = encodeQuadraticColor(node.color, position);
#if IS_TRANSLUCENT
  vNegativeWeight = encodeQuadraticVertex(node.weight, position);
#endif
#endif
#endif
}
