// Writes the finest grid of constraints: (weight × normal.xy, weight, coverage). The weight is nonzero near the edge.
// It is compiled after field.glsl and edge-distance.glsl.
uniform vec2 uScreenSize;
uniform float uCellSize;
uniform float uPower;
out uvec4 outCell;

void main() {
  vec4 color;
  vec2 pixel = vec2(gl_FragCoord.x * uCellSize, uScreenSize.y - gl_FragCoord.y * uCellSize);
  vec3 field = sampleField(pixel, color);
  float distance = getEdgeDistance(field) / uCellSize;
  float weight = max(1.0 - 0.6 * distance * distance, 0.0);
  weight *= weight;
  float coverage = clamp(0.5 * distance + 0.5, 0.0, 1.0);
  // With an exponent of 1, `normal` is exact for a single circle. That serves where the canvas's border cuts the
  // silhouette, with a weight that vanishes at the centres of sources. Near the edge, a lower exponent is a better fit.
  float exponent = 0.6;
  if (any(lessThan(min(pixel, uScreenSize - pixel), vec2(uCellSize)))) {
    weight = max(weight, 0.6 * coverage / (field.x * field.x + 0.01));
    exponent = 1.0;
  }
  vec2 normal = normalize(field.yz * sign(field.x) + 1e-12) * vec2(-1.0, 1.0) * pow(abs(field.x) + 0.02, -exponent / uPower);
  outCell = floatBitsToUint(vec4(weight * normal, weight, coverage));
}
