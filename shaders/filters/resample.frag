// Box filter onto a SamplingGrid (src/effects/common/raster.ts).
#include ../lib/raster.glsl
#include ../lib/linear-light.glsl

uniform sampler2D uInput;
uniform vec4 uInputTransform;
// From frame pixels to output texels.
uniform vec4 uGridTransform;
uniform int uTapCount;
uniform float uThreshold;
out vec4 outColor;

vec4 extractBrightLight(vec3 encoded) {
  float brightness = max(encoded.r, max(encoded.g, encoded.b));
  return vec4(toLinearLight(encoded) * smoothstep(uThreshold - 0.05, uThreshold + 0.35, brightness), 1.0);
}

void main() {
  vec2 tapSpacing = 1.0 / (uGridTransform.xy * float(uTapCount));
  vec2 firstTap = (gl_FragCoord.xy - 0.5 - uGridTransform.zw) / uGridTransform.xy + 0.5 * tapSpacing;
  vec4 sum = vec4(0.0);
  for (int row = 0; row < uTapCount; row++) {
    for (int column = 0; column < uTapCount; column++) {
      vec4 color = sampleRaster(uInput, uInputTransform, firstTap + vec2(column, row) * tapSpacing);
#if BRIGHT_PASS
      color = extractBrightLight(color.rgb);
#endif
      sum += color;
    }
  }
  outColor = sum / float(uTapCount * uTapCount);
}
