// The key light of environment.glsl, which describes the parameters.
// A superellipse in the plane perpendicular to the matrix's third column, brighter toward its top.
float sampleSoftbox(vec3 direction, float blur) {
  vec3 local = direction * mat3(0.8, 0.6, 0.0, -0.24, 0.32, -0.917, -0.55, 0.733, 0.4);
  float edge = 0.12 + 6.0 * blur;
  float coverage = smoothstep(-edge, edge, 1.0 - length(local.xy * local.xy * vec2(4.5, 12.0)));
  return coverage * step(0.0, local.z) * max(14.0 + 34.0 * local.y, 0.0) / (1.0 + edge);
}
