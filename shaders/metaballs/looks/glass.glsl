// A lens over the layers below, tinted by the sources' colour.
#include dielectric.glsl

uniform sampler2D uBackdrop;
// The refraction offset and the frost radius in pixels, and the relative spread of the offset over the spectrum.
uniform float uRefraction;
uniform float uFrost;
uniform float uDispersion;
// 0 without a backdrop.
uniform int uTapCount;

const vec4 RIM_COLOR = vec4(0.0, 0.03, 0.1, 1.0);

// Each tap has one wavelength and one point of a golden-angle spiral, whose rotation varies by pixel.
vec4 sampleRefraction(vec2 pixel, vec3 normal) {
  vec2 offset = -uRefraction * normal.xy * (0.25 + 5.0 * (1.0 - normal.z) * (1.0 - normal.z));
  float angle = 6.2832 * fract(52.98292 * fract(dot(floor(pixel), vec2(0.0671106, 0.0058372))));
  vec2 spiral = uFrost * vec2(cos(angle), sin(angle));
  vec4 sum = vec4(0.0), weightSum = vec4(1e-6);
  for (int tap = 0; tap < uTapCount; tap++) {
    float wavelength = (float(tap) + 0.5) / float(uTapCount);
    vec2 position = vec2(pixel.x, uScreenSize.y - pixel.y) + offset * (1.0 + uDispersion * (wavelength - 0.5));
    position += spiral * sqrt(fract(0.7549 * float(tap) + 0.4));
    spiral = mat2(-0.73739, 0.67546, -0.67546, -0.73739) * spiral;
    vec4 weight = vec4(max(1.0 - 1.6 * abs(wavelength - vec3(0.1, 0.5, 0.9)), 0.0), 1.0);
    sum += weight * textureLod(uBackdrop, clamp(position, vec2(0.5), uScreenSize - 0.5) / uScreenSize, 0.0);
    weightSum += weight;
  }
  sum /= weightSum;
  return blendOver(uBackground, min(sum, sum.a));
}

vec4 shadeSurface(vec2 pixel, vec3 normal, float blur, vec4 color, float distance) {
  vec4 result = sampleRefraction(pixel, normal);
  // The tint is the most transparent colour that looks like `color` over white.
  vec4 tint = color - min(color.r, min(color.g, color.b));
  result = blendOver(tint * (0.75 - 0.3 * normal.z), result);
  // Total internal reflection darkens the rim facing the softbox, and transmitted light brightens the opposite one.
  // Both scale the colour by itself, which keeps it saturated.
  float fresnel = getFresnel(normal);
  float side = dot(normal.xy, vec2(0.55, -0.83));
  float caustic = smoothstep(0.2, 1.0, side);
  result.rgb += result.rgb * (result.a - result.rgb) * (0.2 + caustic - 1.2 * fresnel * (1.0 - caustic));
  result = blendOver(RIM_COLOR * (1.0 - 0.6 * result.a) * (0.7 * fresnel + 0.2 * smoothstep(-0.2, 1.0, -side)), result);

  float rimLight = (0.2 + 0.7 * side * side) * (1.0 - smoothstep(0.0, uCellSize, distance));
  return mix(result, vec4(1.0), min(getCoatReflection(normal, blur) + rimLight + 0.1 * caustic * caustic + 0.02, 1.0));
}
