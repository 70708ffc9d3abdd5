// Gouraud shading of both sides of the fold, which each vary slowly. Only the step between them is per fragment.
#include grid.glsl
#include mesh.glsl

out mat2x4 vColors;
out float vFold;

void main() {
  vFold = sampleMesh(emitGridVertex(), vColors);
}
