// One step of the advection in src/effects/fire/flame-simulation.ts.
#include noise.glsl
#include flames-state.glsl

// From this grid to the grid of uState, which differs only after a live change.
uniform vec4 uToSource;
uniform vec2 uCellsPerUnit;
// The duration of the step.
uniform float uTickCount;
// 0 treats uState as cold.
uniform float uSourceWeight;
// From 0, where the fuel is not lit, to 1.
uniform float uIgnition;
// The pointer's previous and current positions, and its radius, in field units.
uniform vec4 uPointerPath;
uniform float uPointerRadius;
out uvec4 outCell;

void main() {
  vec2 position = getFieldPosition();
  bool isBoundary = gl_FragCoord.y < 3.0;
#if HAS_SHAPES
  float fuelDistance = 1.0 - texelFetch(uFuel, ivec2(gl_FragCoord.xy), 0).x;
  float gustGain = 0.5 + 0.5 * fuelDistance;
#else
  float fuelDistance = float(!isBoundary);
  float gustGain = 0.5 + clamp(position.y / 128.0, 0.0, 1.2);
#endif
#if HAS_POINTER
  vec2 path = uPointerPath.zw - uPointerPath.xy, offset = position - uPointerPath.xy;
  offset -= path * clamp(dot(offset, path) / (dot(path, path) + 1e-6), 0.0, 1.0);
  fuelDistance = min(fuelDistance, max((length(offset) - uPointerRadius) / 12.0, 0.15));
#endif

  // Each octave warps the domain of the next.
  vec4 sway = sampleNoise(0, position);
  position.x += 6.0 * sway.z;
  vec4 tongues = sampleNoise(1, position);
  position.x += 4.0 * tongues.w;
  vec4 streaks = sampleNoise(2, position);

  float rise = 2.47 + 0.42 * sway.y;
  vec2 velocity = vec2(uTurbulence * gustGain * (0.6 * sway.x + 0.3 * tongues.w + 0.2 * streaks.w) + uWind * rise, rise);
  vec2 source = (gl_FragCoord.xy - uTickCount * velocity * uCellsPerUnit) * uToSource.xy + uToSource.zw - 0.5;
  source = clamp(source, vec2(0.0), vec2(textureSize(uState, 0)) - 1.001);
  ivec2 corner = ivec2(source);
  vec2 weight = fract(source);
  vec4 lower = mix(fetchCell(corner, 0, 0), fetchCell(corner, 1, 0), weight.x);
  vec4 upper = mix(fetchCell(corner, 0, 1), fetchCell(corner, 1, 1), weight.x);
  vec4 cell = mix(lower, upper, weight.y);

  // Cooling is lowest along the creases of abs(), which gives the tongues pointed tips.
  vec3 ridges = abs(tongues.xyz);
  vec3 cooling = 0.34 + (1.2 + 2.4 * cell.w) * ridges + 0.55 * streaks.xyz + 0.5 * sway.w + 0.25 * cell.w * cell.w;
  cell = clamp(cell + vec4(cooling * vec3(-1.25, -1.35, -1.55), rise) * (uTickCount / uFlameUnits), -1.0, 1.3);
  if (isBoundary || uSourceWeight == 0.0) cell = vec4(-1.0, -1.0, -1.0, 1.3);

  // Easing the distance hides the fuel's outline in the flames above it.
  fuelDistance = max(fuelDistance * 1.25 * fuelDistance / (fuelDistance + 0.25), 1.0 - uIgnition);
  vec3 fuelHeat = (HAS_SHAPES == 1 ? 0.54 - 1.05 * ridges : 0.62 - 0.85 * ridges) - 0.2 * streaks.xyz - 0.1 * sway.w - 1.92 * fuelDistance;
  outCell = floatBitsToUint(vec4(max(cell.xyz, fuelHeat), min(cell.w, 1.3 * fuelDistance)));
}
