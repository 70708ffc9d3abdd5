#include ../lib/layer.glsl

#if TILED
in mat2x4 vColors;
in float vFold;
#else
#include mesh.glsl
#endif

vec4 shade(vec2 pixel) {
#if !TILED
  mat2x4 vColors;
  float vFold = sampleMesh(pixel, vColors);
#endif
  return vColors[0] + vColors[1] * (vFold * inversesqrt(1.0 + vFold * vFold));
}
