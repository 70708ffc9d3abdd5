// A grid of src/effects/metaballs/normals/levels.ts. It holds float bits, bottom row first.
uniform usampler2D uGrid;
uniform ivec2 uGridSize;

vec4 fetchCell(ivec2 cell) {
  return uintBitsToFloat(texelFetch(uGrid, clamp(cell, ivec2(0), uGridSize - 1), 0));
}

// Bilinear interpolation at `position`, in cells. `derivatives` are those of the first two channels, by x and by y.
vec4 sampleGrid(vec2 position, out vec4 derivatives) {
  ivec2 cell = ivec2(position + 0.5);
  vec2 t = position + 0.5 - vec2(cell);
  vec4 bottomLeft = fetchCell(cell - 1), bottomRight = fetchCell(cell - ivec2(0, 1));
  vec4 topLeft = fetchCell(cell - ivec2(1, 0)), topRight = fetchCell(cell);
  vec4 left = mix(bottomLeft, topLeft, t.y), right = mix(bottomRight, topRight, t.y);
  derivatives = vec4((right - left).xy, mix(topLeft - bottomLeft, topRight - bottomRight, t.x).xy);
  return mix(left, right, t.x);
}
