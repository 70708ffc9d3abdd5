// A grid of square tiles as one triangle strip: two vertices per tile, and degenerate triangles between the rows.
uniform vec2 uScreenSize;
uniform float uTileSize;
uniform int uVerticesPerRow;

// Sets gl_Position, and returns the vertex's pixel coordinates.
vec2 emitGridVertex() {
  int index = clamp(gl_VertexID % uVerticesPerRow - 1, 0, uVerticesPerRow - 3);
  vec2 pixel = uTileSize * vec2(index >> 1, gl_VertexID / uVerticesPerRow + (index & 1));
  gl_Position = vec4((pixel / uScreenSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  return pixel;
}
