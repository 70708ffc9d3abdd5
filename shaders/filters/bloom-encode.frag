// Compresses the glow with the Reinhard operator and gamma-encodes it, so that the full-resolution pass reads 8 bits.
#include ../lib/linear-light.glsl

uniform sampler2D uGlow;
uniform float uIntensity;
out vec4 outColor;

void main() {
  vec3 glow = uIntensity * texelFetch(uGlow, ivec2(gl_FragCoord.xy), 0).rgb;
  vec3 encoded = fromLinearLight(glow / (1.0 + glow));
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.96 / 255.0);
  outColor = vec4(encoded, max(encoded.r, max(encoded.g, encoded.b))) + dither;
}
