// The common part of the looks that light a curved surface. One of them is appended, and defines shadeSurface().
#include ../normals/grid.glsl

// The cell size of uGrid, which holds the result of the passes in normals/.
uniform float uCellSize;
uniform float uShadow;

// `normal` has y up and z toward the viewer. `blur` is the angle that the reflected ray sweeps across the pixel.
vec4 shadeSurface(vec2 pixel, vec3 normal, float blur, vec4 color, float distance);

vec3 reflectViewRay(vec3 normal) {
  return 2.0 * normal.z * normal - vec3(0.0, 0.0, 1.0);
}

vec4 shade(vec2 pixel) {
  vec4 derivatives, color = uColor;
  vec4 cell = sampleGrid(vec2(pixel.x, -pixel.y) / uCellSize + vec2(0.0, uGridSize.y), derivatives);
  // The grid's coverage saturates one cell from the edge. Beyond that, the field is needed only for colours inside.
  float distance = cell.z > 0.0 ? 1e6 : -1e6;
  vec3 field = vec3(1.0);
  // Each loop runs once or not at all. Unlike a branch, software rasterisers skip it too. It is compiled only where
  // many pixels skip it.
#if !(HAS_COLORS || HAS_NEGATIVES || HAS_BORDERS)
  for (bool isNearEdge = cell.z > 0.0 && cell.z < 0.9999; isNearEdge; isNearEdge = false)
#elif HAS_SHADOW
  for (bool isCovered = cell.z > 0.0; isCovered; isCovered = false)
#endif
  {
    field = sampleField(pixel, color);
    distance = getEdgeDistance(field);
  }
#if HAS_SHADOW || HAS_SHAPES
  for (bool isInside = distance > -0.5; isInside; isInside = false)
#endif
  {
    // The rim stops short of vertical, where the square root would amplify the solver's error.
    vec3 normal = normalize(vec3(cell.xy, sqrt(max(1.12 - dot(cell.xy, cell.xy), 0.04))));
    float blur = 1.6 * length(derivatives) / (uCellSize * normal.z) + 1e-4;
    color = shadeSurface(pixel, normal, blur, color, distance);
  }
  vec4 shadow = vec4(0.0, 0.0, 0.0, uShadow * cell.w * (1.0 - getCoverage(distance)));
  return compositeFill(color, blendOver(shadow, uBackground), field.x, distance);
}
