// One axis of a separable Gaussian blur. Each bilinear tap reads two texels with the ratio of their weights.
uniform sampler2D uInput;
uniform vec2 uTexelSize;
uniform vec2 uDirection;
uniform float uSigma;
uniform float uKernelRadius;
out vec4 outColor;

vec4 sampleAtOffset(float offset) {
  return textureLod(uInput, clamp((gl_FragCoord.xy + offset * uDirection) * uTexelSize, 0.0, 1.0), 0.0);
}

void main() {
  vec4 sum = sampleAtOffset(0.0);
  float totalWeight = 1.0;
  for (float offset = 1.0; offset < uKernelRadius; offset += 2.0) {
    vec2 offsets = vec2(offset, offset + 1.0) / uSigma;
    vec2 weights = exp(-0.5 * offsets * offsets);
    float weight = weights.x + weights.y + 1e-20;
    float tapOffset = offset + weights.y / weight;
    sum += weight * (sampleAtOffset(tapOffset) + sampleAtOffset(-tapOffset));
    totalWeight += 2.0 * weight;
  }
  outColor = sum / totalWeight;
}
