// A mirror whose reflectance is the palette, indexed by the normal, times the sources' colour.
#include ../../lib/environment.glsl

uniform sampler2D uPalette;

vec4 shadeSurface(vec2 pixel, vec3 normal, float blur, vec4 color, float distance) {
  // Travelling ripples tilt the normal, so that reflections flow along straight strokes.
  vec2 position = (pixel - 0.5 * uScreenSize) / min(uScreenSize.x, uScreenSize.y);
  vec2 ripple = sin(position * mat2(5.0, 9.0, 8.0, -4.0) + 2.0 * uEnvironment.yx);
  normal = normalize(normal + vec3(0.17 * normal.z * ripple, 0.0));
  float index = 127.5 + 127.0 * sin(dot(normal, vec3(1.2, 1.8, 3.5)) + 2.0 * position.x + uEnvironment.x);
  vec3 tint = mix(fetchElement(uPalette, int(index)), fetchElement(uPalette, int(index) + 1), fract(index)).rgb;
  vec3 base = color.rgb / (color.a + 1e-6);
  tint *= base * base;
  vec3 radiance = sampleEnvironment(reflectViewRay(normal), blur) + 0.04 * (1.0 - min(tint.r, min(tint.g, tint.b)));
  // Dim reflections stand for multiple bounces, each of which applies the tint again.
  radiance *= tint * mix(tint / (max(tint.r, max(tint.g, tint.b)) + 1e-6), vec3(1.0), min(0.12 * radiance.g, 1.0));
  // Reinhard's operator, then gamma 2.
  return vec4(sqrt(min(1.12 * radiance / (0.55 + radiance), 1.0)), 1.0) * color.a;
}
