// Warps the state and resamples it with a quadratic B-spline, so that the display pass needs one bilinear fetch and shows
// no grid. Writes the companded depth into each sheet, with its edge at 0.4, to xyz, and the diffuse light to w.
#include noise.glsl
#include flames-state.glsl

uniform sampler2D uHalo;
uniform vec4 uToHalo;
uniform float uGlow;
uniform vec4 uFieldToState;
// The bounds of the flames, in field units.
uniform vec4 uFlameBounds;
// The minimum width of a sheet's edge, which keeps it wider than a pixel.
uniform float uEdgeWidth;
out vec4 outSheets;

vec4 interpolateSpline(vec4 before, vec4 middle, vec4 after, float t) {
  return middle + 0.5 * (1.0 - t) * (1.0 - t) * (before - middle) + 0.5 * t * t * (after - middle);
}

vec4 sampleRow(ivec2 cell, int row, float t) {
  return interpolateSpline(fetchCell(cell, -1, row), fetchCell(cell, 0, row), fetchCell(cell, 1, row), t);
}

void main() {
  vec2 position = getFieldPosition();
  // The distances to the left, bottom, right and top bounds, in flame heights.
  vec4 inset = (position.xyxy - uFlameBounds) * vec4(1.0, 1.0, -1.0, -1.0) / uFlameUnits;
  vec2 stateSize = vec2(textureSize(uState, 0));
#if HAS_SHAPES
  float warpGain = 0.9 - 0.6 * textureLod(uFuel, (position * uFieldToState.xy + uFieldToState.zw) / stateSize, 0.0).x;
#else
  float warpGain = 0.3 + min(position.y / 128.0, 1.125);
#endif
  warpGain *= uTurbulence;
  vec4 curl = sampleNoise(0, position);
  position += warpGain * vec2(4.5, 2.2) * curl.xy;
  // A second, folded warp curls the outlines.
  position += warpGain * vec2(1.3, -1.6) * sin(3.0 * curl.z + 0.1 * position.x);
  vec4 filaments = sampleNoise(1, position);

  vec2 source = clamp(position * uFieldToState.xy + uFieldToState.zw, vec2(1.0), stateSize - 1.001);
  ivec2 center = ivec2(source);
  vec2 t = fract(source);
  vec4 below = sampleRow(center, -1, t.x), level = sampleRow(center, 0, t.x), above = sampleRow(center, 1, t.x);
  vec4 cell = interpolateSpline(below, level, above, t.y);

  // Flames fade with age, and before they reach their bounds. Subtracting heat keeps the core longest, as a pointed tip.
  cell.w = max(cell.w, 1.35 - min(4.0 * min(inset.x, inset.z), 1.2 * inset.w));
  float fade = smoothstep(0.7, 1.45, cell.w);
  // A triangle wave across the flow splits wide sheets into tongues as they age.
  vec3 notches = abs(fract(0.045 * (position.x - uWind * position.y) + 0.3 * curl.wzx + vec3(0.0, 0.3, 0.6)) - 0.5);
  cell.xyz += 0.08 * filaments.xyz + vec3(0.2, 0.05, 0.0) * cell.w - 2.0 * fade * fade;
  cell.xyz += smoothstep(0.4, 1.1, cell.w) * (0.25 - 1.2 * notches);

  // A sheet's sides are sharp and its top is soft. The back sheet is out of focus.
  vec3 gradientY = min(mix(level - below, above - level, t.y).xyz * uFieldToState.y, 0.0);
  vec3 haze = 1.0 + curl.zwy;
  vec3 edgeWidth = uEdgeWidth + 5.0 * fade + haze * haze * (0.2 + 0.6 * cell.w) + 1500.0 * gradientY * gradientY;
  vec3 depth = cell.xyz / (edgeWidth * vec3(2.2, 0.9, 0.7));

  // Folds inside a sheet are seen edge-on, like its outline.
  vec3 folds = (cell.xyz - 0.16 - 0.12 * curl.wxz) * 12.0;
  float youth = 1.0 - smoothstep(0.0, 1.3, cell.w);
  float light = smoothstep(-3.0, 2.1, cell.x + cell.y + cell.z) * youth * (0.3 + 0.56 * youth + 0.12 * filaments.w);
  light += dot(smoothstep(0.0, 0.15, cell.xyz) * vec3(0.5, 1.0, 1.0), 0.13 / (1.0 + folds * folds) + 0.07 * filaments.yzx) * (1.6 - youth - fade);
#if HAS_HALO
  float halo = textureLod(uHalo, gl_FragCoord.xy * uToHalo.xy + uToHalo.zw, 0.0).x;
  halo *= smoothstep(-0.4, 0.0, min(min(inset.x, inset.z), min(inset.y, inset.w - 0.4)));
  light += uGlow * halo * (0.05 + 0.33 * (1.0 - light) * (1.0 - light));
#endif
  // Companding gives most of the 8 bits to the few hundredths around the edge.
  outSheets = vec4(0.4 + 0.6 * depth * inversesqrt(0.033 + depth * depth), light);
}
