// The phase fields of src/effects/plasma/filaments.ts. Component 0 is the trunk, and 1 to 3 are its branches.
#include ../lib/turns.glsl
#include transform.glsl

uniform vec4 uPhases[6];
uniform float uThreadCount;
uniform float uWarp;

// The polar angle is continuous around the direction `axis`, so that no tile contains its branch cut.
vec4 getPhases(vec2 pixel, vec2 axis, out vec4 intensities) {
  vec2 point = applyMatrix(pixel);
  float radius = length(point);
  float angle = (atan(axis.y, axis.x) + atan(axis.x * point.y - axis.y * point.x, dot(axis, point))) / 6.2831853;
#if POINTER
  // The lens changes only the angle, so the threads converge on the pointer and the electrode does not move.
  angle += 0.16 * dot(vec2(-point.y, point.x), transformPoint(pixel)) / (radius * radius + 0.02);
#endif
  // The perturbations fade toward the electrode, where their wavelength would be shorter than a tile.
  float amplitude = 0.001 * uWarp * radius / (0.04 + radius * (0.6 + 3.0 * radius));
  angle += amplitude * dot(vec4(30, 18, 9, 5), sinTurns(vec4(2, -3, 7, -9) * angle + vec4(0.7, 1.3, 3, 5) * radius + uPhases[0]));
  angle += amplitude * dot(vec4(3, 2, 1, 0.8), sinTurns(vec4(9, -11, 7, -5) * angle + vec4(7, 9, 13, 17) * radius + uPhases[1]));
  // Rises from 0 at the radius where each branch forks.
  vec4 fork = max(radius - vec4(0.2, 0.1, 0.2, 0.3) - 0.05 * sinTurns(vec4(3, 4, -5, 2) * angle + uPhases[2].wzyx), 0.0);
  fork *= fork / (fork * fork + 0.08 * fork + 0.004);
  vec4 angles = angle + fork * (vec4(0, 0.03, -0.02, 0.014) + 0.01 * sinTurns(vec4(4, -5, 6, -7) * angle + radius + uPhases[2]));
  angles += fork * amplitude * 6.0 * sinTurns(vec4(-9, 11, -13, 8) * angles + vec4(3, 4, 5, 6) * radius + uPhases[3]);
  angles += fork * amplitude * 1.6 * sinTurns(vec4(17, -14, 19, -16) * angles + vec4(11, 12, 14, 15) * radius + uPhases[4]);
  vec4 pulse = 0.6 + 0.4 * sinTurns(vec4(5, -7, 4, -3) * angle + uPhases[5]);
  intensities = (0.3 + pulse.x * pulse.x) * mix(vec4(0.3), vec4(1.1, 0.6 * pulse.yzw), fork) * (1.0 - getLensWeight(pixel)) / (0.6 + 0.5 * radius);
  return uThreadCount * angles;
}

// The columns are the phases, their forward differences in x and y, and the intensities.
mat4 sampleFilaments(vec2 pixel, vec2 axis) {
  vec4 intensities;
  vec4 right = getPhases(pixel + vec2(1, 0), axis, intensities);
  vec4 below = getPhases(pixel + vec2(0, 1), axis, intensities);
  vec4 phases = getPhases(pixel, axis, intensities);
  return mat4(phases, right - phases, below - phases, intensities);
}
