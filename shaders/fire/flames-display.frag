// The final pass of the flames; see src/effects/fire/flame-display.ts.
#include ../lib/layer.glsl

uniform sampler2D uSheets;
uniform sampler2D uSmokeMap;
uniform sampler2D uCoverage;
uniform sampler2D uPalette;
// From pixels to each texture's coordinates.
uniform vec4 uToSheets;
uniform vec4 uToSmoke;
uniform vec4 uToCoverage;
uniform float uIntensity;
uniform float uShellGain;
uniform float uGlow;
uniform float uSmoke;
uniform vec4 uColdColor;
uniform vec4 uHaloColor;
uniform vec4 uFuelColor;
// 1 if the fuel's shapes are drawn white-hot, else 0.
uniform float uIsIncandescent;

vec4 sampleSurface(sampler2D surface, vec4 transform) {
  vec2 coordinates = gl_FragCoord.xy * transform.xy + transform.zw;
#if HAS_SMOKE || HAS_COVERAGE
  // The draw then extends beyond some surfaces, and filtered textures mirror in y.
  coordinates.y = clamp(coordinates.y, 0.0, 1.0);
#endif
  return texture(surface, coordinates);
}

vec4 shade(vec2 pixel) {
  vec4 color = uColdColor;
  float coverage = 0.0;
#if HAS_COVERAGE
  coverage = sampleSurface(uCoverage, uToCoverage).x;
#endif
#if HAS_FLAMES
  vec4 sheets = sampleSurface(uSheets, uToSheets);
  // A sheet is a thin emitting shell, brightest where it is seen edge-on: just inside its outline.
  // A brighter rim would exceed the WCAG flash threshold as it sweeps over pixels.
  vec3 shells = smoothstep(0.4, 0.56, sheets.xyz) * (0.74 - 0.65 * sheets.xyz) * uShellGain;
  float diffuse = sheets.w;
  float light = dot(shells, vec3(0.45, 1.1, 1.3)) * (0.24 + 0.4 * diffuse) + diffuse * (0.2 + diffuse * diffuse);
#if HAS_COVERAGE
  // Dimming the flames keeps the shapes legible against them.
  light = mix(light, mix(light / (1.0 + 0.7 * light), 1.05 + 0.25 * light, coverage), uIsIncandescent);
#endif
  light *= uIntensity;
  // Reinhard tone mapping, which reaches the end of the palette at 1.44.
  float heat = min(1.8 * light / (1.15 + light), 1.0);
  color = texture(uPalette, vec2(heat, 0.5));
  float transmittance = 1.0 - heat;
#if HAS_SMOKE
  vec4 smoke = sampleSurface(uSmokeMap, uToSmoke) * min(uIntensity, 1.0);
  color = mix(color, vec4(mix(vec3(0.17, 0.16, 0.18), uHaloColor.rgb, smoke.y), 1.0), min(0.55 * uSmoke * smoke.x, 1.0) * transmittance * transmittance);
#endif
  color += (uHaloColor - color * uHaloColor.a) * (0.4 * uGlow * uIntensity * diffuse * transmittance);
#endif
#if HAS_CUTOUT
  color = mix(color, uColdColor, coverage);
#endif
#if HAS_COVERAGE
  color += coverage * (uFuelColor - uFuelColor.a * color);
#endif
  return color;
}
