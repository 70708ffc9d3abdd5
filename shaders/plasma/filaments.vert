// Tiled quadratic reconstruction (see lib/quadratic.glsl) of the four phase fields.
#include grid.glsl
#include filaments.glsl

out mat4 vFields;
out vec2 vPoint;

void main() {
  vec2 pixel = emitGridVertex();
  // The branch cut points away from this row of tiles.
  vec2 rowCenter = vec2(0.0, (float(gl_VertexID / uVerticesPerRow) + 0.499) * uTileSize);
  vFields = sampleFilaments(pixel, uTransform[1] * dot(uTransform[1], applyMatrix(rowCenter)));
  vFields[0] -= 0.5 * (vFields[1] * pixel.x + vFields[2] * pixel.y);
  vPoint = applyMatrix(pixel);
}
