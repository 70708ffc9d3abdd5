vec4 shadePlanar(vec3 field, vec4 color, float distance) {
  return compositeFill(color, uBackground, field.x, distance);
}
