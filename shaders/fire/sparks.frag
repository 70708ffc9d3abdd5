// A streak with a bright core, which dims toward its tail, inside a faint halo.
#define NO_DITHER
#include ../lib/layer.glsl

// 0 adds light, which is valid over an opaque background only. 1 also shows over white and over transparency.
uniform float uOcclusion;
in vec3 vStreak;
in vec3 vColor;

vec4 shade(vec2 pixel) {
  float radius = length(vec2(max(abs(vStreak.x) - vStreak.z, 0.0), vStreak.y));
  float halo = max(1.0 - 0.25 * radius, 0.0);
  float along = vStreak.x / (vStreak.z + 3.0);
  float taper = (1.0 - smoothstep(0.0, 1.3, abs(along))) * (0.9 + 0.5 * along);
  vec3 color = min(vColor * taper * (1.5 * exp(-radius * radius) + 0.3 * halo * halo), 1.0);
  return vec4(color, uOcclusion * max(color.r, max(color.g, color.b)));
}
