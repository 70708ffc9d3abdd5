vec4 shadePlanar(vec3 field, vec4 color, float distance) {
  return blendOver(color * getLineCoverage(distance), uBackground);
}
