// Writes the smoke's density, a domain-warped fractal sum, to x, and the light on it to y.
#include noise.glsl

uniform sampler2D uHalo;
uniform vec4 uToHalo;
// The height of the smoke, in the halo's texture coordinates on each axis.
uniform vec2 uRise;
out vec4 outSmoke;

float sampleHalo(vec2 coordinates) {
  return textureLod(uHalo, clamp(coordinates, 0.0, 1.0), 0.0).x;
}

void main() {
  vec2 position = getFieldPosition();
  vec4 coarse = sampleNoise(0, position);
  position += 16.0 * coarse.zw;
  vec4 medium = sampleNoise(1, position);
  position += 7.0 * medium.zw;
  vec4 fine = sampleNoise(2, position);

  // The smoke at this point left the flames below it and upwind.
  vec2 coordinates = gl_FragCoord.xy * uToHalo.xy + uToHalo.zw;
  vec2 path = uRise * vec2(uWind + 0.22 * coarse.y + 0.12 * medium.y, 1.0);
  vec3 below = vec3(sampleHalo(coordinates - 0.3 * path), sampleHalo(coordinates - 0.65 * path), sampleHalo(coordinates - path));
  float billows = 0.55 * coarse.x + 0.33 * medium.x + 0.16 * fine.x;
  float supply = min(dot(below, vec3(0.7, 1.0, 0.8)), 1.0);
  float density = supply * smoothstep(0.0, 1.1, billows + supply - 0.5);
  // Light from below reaches the thin side of a billow, and is absorbed in its dense side.
  float light = dot(below, vec3(0.65, 0.3, 0.12)) * (0.9 - 0.5 * medium.w - 0.25 * fine.y);
  outSmoke = vec4(density, light, 0.0, 0.0);
}
