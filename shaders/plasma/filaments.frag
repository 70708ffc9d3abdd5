#include ../lib/layer.glsl

uniform sampler2D uPalette;
uniform float uThreadWidth;

#if TILED
in mat4 vFields;
in vec2 vPoint;
#else
#include filaments.glsl
#endif

vec4 shade(vec2 pixel) {
#if TILED
  vec4 phases = vFields[0] + vFields[1] * (0.5 * pixel.x) + vFields[2] * (0.5 * pixel.y);
#else
  vec2 vPoint = applyMatrix(pixel);
  mat4 vFields = sampleFilaments(pixel, vPoint + 1e-9);
  vec4 phases = vFields[0];
#endif
  vec4 offsets = phases - floor(phases) - 0.5;
  offsets *= offsets;
  vec4 widths = (vFields[1] * vFields[1] + vFields[2] * vFields[2]) * (uThreadWidth * uThreadWidth);
  vec4 envelope = 1.0 - 4.0 * offsets;
  float threads = dot(vFields[3] * envelope * envelope, sqrt(widths / (offsets + widths)) + 0.035);
  float electrode = 0.0012 / (dot(vPoint, vPoint) + 1e-6);
  float intensity = threads + 0.5 * sqrt(electrode) + electrode * electrode;
  return texture(uPalette, vec2(intensity * inversesqrt(1.0 + intensity * intensity), 0.5));
}
