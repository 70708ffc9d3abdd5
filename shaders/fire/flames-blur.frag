// One axis of the halo's separable blur. It sums linear light, and stores its square root.
#include flames-state.glsl

uniform sampler2D uHalo;
uniform vec4 uToSource;
uniform vec2 uTapOffset;
out vec4 outHalo;

void main() {
  vec2 center = gl_FragCoord.xy * uToSource.xy + uToSource.zw;
  vec2 sums = vec2(0.0);
  for (float tap = -5.0; tap <= 5.0; tap++) {
    vec2 coordinates = clamp(center + tap * uTapOffset, 0.0, 1.0);
#if READS_STATE
    vec4 cell = uintBitsToFloat(textureLod(uState, coordinates, 0.0));
    float light = dot(smoothstep(-0.6, 0.3, cell.xyz), vec3(0.33)) * (1.0 - smoothstep(0.5, 1.2, cell.w));
#else
    float light = textureLod(uHalo, coordinates, 0.0).x;
#endif
    // A peaked kernel with a long tail, which falls smoothly to 0 at the sixth tap.
    float window = 1.0 - tap * tap / 36.0;
    sums += vec2(light * light, 1.0) * (window * window * window / (6.0 + tap * tap));
  }
  outHalo = vec4(sqrt(sums.x / sums.y));
}
