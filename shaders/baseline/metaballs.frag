// The benchmark's baseline for flat metaballs: sums r²/d² over every circle at every pixel.
#include ../lib/layer.glsl
#include ../lib/data-texture.glsl

// The centre and the squared radius, in pixels.
uniform sampler2D uGeometry;
// Straight sRGB.
uniform sampler2D uColors;
uniform int uCircleCount;
uniform vec4 uBackground;

vec4 shade(vec2 pixel) {
  float field = 1e-9;
  vec2 gradient = vec2(0.0);
  vec4 colorSum = vec4(0.0);
  float weightSum = 1e-30;
  for (int index = 0; index < uCircleCount; index++) {
    vec3 circle = fetchElement(uGeometry, index).xyz;
    vec2 offset = pixel - circle.xy;
    float inverseSquare = 1.0 / max(dot(offset, offset), 1e-4);
    float term = circle.z * inverseSquare;
    field += term;
    gradient -= 2.0 * term * inverseSquare * offset;
    float saturatedTerm = term / (1.0 + term);
    weightSum += saturatedTerm * saturatedTerm;
    vec4 color = fetchElement(uColors, index);
    colorSum += saturatedTerm * saturatedTerm * color.a * vec4(color.rgb * color.rgb, 1.0);
  }
  vec4 color = colorSum / weightSum;
  // The signed distance to the edge in pixels, which is exact for a single circle.
  float edgeDistance = (sqrt(field) - 1.0) * max(2.0 * field, 0.9) * inversesqrt(dot(gradient, gradient) + 1e-30);
  color = vec4(sqrt(color.rgb * color.a), color.a) * clamp(edgeDistance + 0.5, 0.0, 1.0);
  return color + (1.0 - color.a) * uBackground;
}
