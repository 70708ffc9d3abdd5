// Vertex positions for a grid of square tiles: six vertices per tile, in row-major order from the top left.
uniform vec2 uScreenSize;
uniform float uTileSize;
uniform int uTileColumns;

ivec2 getVertexTile() {
  int tile = gl_VertexID / 6;
  return ivec2(tile % uTileColumns, tile / uTileColumns);
}

// The vertex's corner within its tile: 0 or 1 on each axis. Bit i of the two masks is the x and y of vertex i.
ivec2 getVertexCorner() {
  return ivec2(50, 44) >> gl_VertexID % 6 & 1;
}

void setVertexPosition(vec2 pixel) {
  gl_Position = vec4((pixel / uScreenSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
