#include ../lib/layer.glsl

uniform sampler2D uPalette;
uniform vec2 uLight;
uniform float uCreaseSoftness;

#if TILED
in vec3 vWaves;
in vec3 vHessian;

// See waves.vert.
vec3 sampleWaves(vec2 pixel) {
  pixel -= 0.5 * uScreenSize;
  vec2 gradient = vWaves.yz + vHessian.xy * pixel.x + vHessian.yz * pixel.y;
  return vec3(vWaves.x + dot(vWaves.yz + gradient, pixel) * (1.0 / 3.0), gradient);
}
#else
#include waves.glsl
#endif

vec4 shade(vec2 pixel) {
  vec3 sum = sampleWaves(pixel);
  // There are five folds per palette cycle. Each has its crease at phase 0, and is flat at ±0.5.
  float foldPhase = 5.0 * sum.x - (floor(5.0 * sum.x) + 0.5);
  float envelope = 0.25 - foldPhase * foldPhase;
  float tilt = dot(sum.yz, uLight) * foldPhase * (envelope * envelope);
  float light = tilt * inversesqrt(tilt * tilt + (foldPhase * foldPhase + uCreaseSoftness));
  // Packed by createWavesLut(). The fetch does not depend on `light`, so its latency overlaps the arithmetic.
  vec4 entry = texture(uPalette, vec2(sum.x - floor(sum.x), 0.5));
  return vec4(min(entry.rgb + floor(entry.rgb) * (light * (1.0 / 512.0) - 1.0), entry.a), entry.a);
}
