vec4 shadePlanar(vec3 field, vec4 color, float distance) {
  // Both are 1 on the edge. `outer` falls off outward and `inner` inward.
  float outer = min(field.x * field.x, 1.0);
  float inner = 1.0 / max(field.x * field.x, 1.0);
  vec4 halo = color * outer * (0.3 + 0.42 * outer * outer * outer);
  vec4 fill = mix(color, color.aaaa, 0.75 * inner * inner * inner + 0.12 * inner) * (0.62 + 0.38 * inner);
  return compositeFill(fill, blendOver(halo, uBackground), field.x, distance);
}
