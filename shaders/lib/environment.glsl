// A procedural studio environment: graded light bands with sharp, wavy edges, and one softbox at the top left.
// Directions are unit vectors with y up and z toward the viewer. `blur` is the filter width in radians. The results
// are linear radiance, which exceeds 1 in the lights.
#include softbox.glsl

// `EnvironmentPhases` of src/effects/common/environment.ts.
uniform vec3 uEnvironment;

vec3 sampleEnvironment(vec3 direction, float blur) {
  vec2 waves = sin(direction * mat2x3(2.6, -0.8, 1.4, -1.2, 1.5, 3.1) + uEnvironment.xy);
  float band = dot(direction, vec3(-0.42, 0.86, 0.2)) + dot(waves, vec2(0.15, 0.11)) + uEnvironment.z;
  // A sawtooth per channel. The offsets between the channels give each edge a warm and a cool fringe.
  vec3 phase = fract(band + vec3(0.007, 0.0, -0.009));
  float width = min(0.014 + blur, 1.0);
  vec3 profile = smoothstep(0.0, width, phase) * max(1.0 - 1.12 * phase, 0.0);
  // A thin strip light runs through the dark part of each band.
  profile += (1.0 - smoothstep(0.0, width + 0.01, abs(phase - 0.87))) * 0.03 / (width + 0.03) * (1.0 - width);
  vec3 bands = mix(profile * profile * (0.5 + 3.0 * profile), vec3(0.7), width * width);
  vec3 tint = mix(vec3(0.75, 0.62, 0.52), vec3(1.0, 1.2, 1.6), 0.5 + 0.5 * direction.y);
  return bands * tint + vec3(0.001, 0.002, 0.005) + sampleSoftbox(direction, blur);
}
