vec4 shadePlanar(vec3 field, vec4 color, float distance) {
  // Lines are at the integer values of `line`: around a single circle, a fifth of its radius apart.
  float magnitude = abs(field.x) + 1e-9;
  float line = 5.0 * inversesqrt(magnitude);
  float spacing = 2.0 * magnitude / line * inversesqrt(dot(field.yz, field.yz) + 1e-30);
  float fade = (1.0 - smoothstep(4.0, 13.0, line)) * smoothstep(1.0, 3.0, spacing / (uLineWidth + 1.0));
  float coverage = getLineCoverage((line - max(round(line), 1.0)) * spacing) * fade;
  return blendOver(color * mix(0.16 * getCoverage(distance), 1.0, coverage), uBackground);
}
