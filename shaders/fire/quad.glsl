// For draws of six vertices per quad. Returns this vertex's corner, with each coordinate -1 or 1.
vec2 getQuadCorner() {
  int corner = gl_VertexID % 6;
  corner -= corner / 3 * 2;
  return vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
}
