// Monochrome film grain with a triangular distribution. It is prepended to another layer's shader, so it includes no
// other file and every name contains "Grain".
uniform uint uGrainSeed;
uniform float uGrainFrequency;
uniform float uGrainAmplitude;

// From -1 to 1. The hash is that of shaders/lib/hash.glsl.
float sampleGrainLattice(uvec2 point) {
  uint bits = point.x + point.y * 0x9e3779b1u + uGrainSeed;
  bits = (bits ^ (bits >> 16)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  bits ^= bits >> 16;
  return float(int((bits & 0xffffu) + (bits >> 16))) / 65535.0 - 1.0;
}

// As on film, the noise is strongest in the midtones.
vec4 mixGrainSample(vec4 color, float noise) {
  float luma = dot(color.rgb, vec3(0.299, 0.587, 0.114));
  float response = 0.25 * color.a + 3.0 * luma * (color.a - luma) / (color.a + 1e-4);
  return vec4(clamp(color.rgb + uGrainAmplitude * noise * response, 0.0, color.a), color.a);
}

vec4 applyPixelGrain(vec4 color, vec2 pixel) {
  return mixGrainSample(color, sampleGrainLattice(uvec2(ivec2(pixel))));
}

// Value noise on a rotated lattice, scaled to the variance of the per-pixel grain.
vec4 applyInterpolatedGrain(vec4 color, vec2 pixel) {
  vec2 point = mat2(0.8, -0.6, 0.6, 0.8) * pixel * uGrainFrequency + vec2(0.0, 16384.0);
  uvec2 cell = uvec2(point);
  vec2 weight = smoothstep(0.0, 1.0, fract(point));
  float top = mix(sampleGrainLattice(cell), sampleGrainLattice(cell + uvec2(1, 0)), weight.x);
  float bottom = mix(sampleGrainLattice(cell + uvec2(0, 1)), sampleGrainLattice(cell + 1u), weight.x);
  return mixGrainSample(color, 1.35 * mix(top, bottom, weight.y));
}
