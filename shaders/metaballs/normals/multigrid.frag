// One pass of the multigrid solver. Constraints are (weight × normal.xy, weight, coverage), and a solution is
// (normal.xy, coverage, shadow).
#include grid.glsl

uniform usampler2D uConstraints;
uniform float uShadowWeight;
out uvec4 outCell;

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  vec4 result = vec4(0.0);
#if IS_RESTRICTION
  // uGrid holds the finer constraints, for a 4×4 binomial filter. The weights lie along a curve, so they are doubled to
  // keep their magnitude; the coverage is not.
  for (int i = 0; i < 16; i++) {
    ivec2 tap = ivec2(i & 3, i >> 2);
    vec2 weights = 4.0 - abs(vec2(2 * tap - 3));
    result += weights.x * weights.y * fetchCell(2 * cell + tap - 1);
  }
  result /= vec4(32.0, 32.0, 32.0, 64.0);
#else
  vec4 constraint = uintBitsToFloat(texelFetch(uConstraints, cell, 0));
#if IS_PROLONGATION
  // uGrid holds the coarser solution.
  vec4 derivatives;
  result = sampleGrid(0.5 * gl_FragCoord.xy, derivatives);
  result.w += uShadowWeight * constraint.w;
#else
  // A Jacobi iteration on the previous solution. The shadow takes more from above, which offsets each octave downward
  // in proportion to its blur.
  vec4 below = fetchCell(cell - ivec2(0, 1)), above = fetchCell(cell + ivec2(0, 1));
  result = 0.25 * (fetchCell(cell - ivec2(1, 0)) + fetchCell(cell + ivec2(1, 0)) + below + above);
  result.w += 0.15 * (above.w - below.w);
#endif
  result.xyz = vec3((result.xy + constraint.xy) / (1.0 + constraint.z), constraint.w);
#endif
  outCell = floatBitsToUint(result);
}
