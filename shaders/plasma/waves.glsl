// The sum of waves of src/effects/plasma/waves.ts, with its analytic gradient. The terms are unrolled, since a software
// rasteriser gathers a dynamically indexed uniform lane by lane.
#include ../lib/turns.glsl
#include transform.glsl

uniform vec4 uWarpTerms[4];
uniform vec4 uPlaneWaves[3];
uniform vec4 uRadialWaves[2];
uniform vec4 uRadialCenters;
uniform float uPaletteShift;

// Returns the wave's value and gradient, given the value and gradient of its argument in turns.
vec3 evaluateWave(vec4 term, float turns, vec2 gradient) {
  vec2 wave = term.w * sinTurns(turns + term.z + vec2(0.0, 0.25));
  return vec3(wave.x, 6.2831853 * wave.y * gradient);
}

vec3 evaluatePlaneWave(vec4 term, vec2 point) {
  return evaluateWave(term, dot(term.xy, point), term.xy);
}

vec3 evaluateRadialWave(vec4 term, vec2 offset) {
  // The constant makes the wave differentiable at its centre.
  float radius = sqrt(dot(offset, offset) + 0.06);
  return evaluateWave(term, term.x * radius, term.x / radius * offset);
}

void applyShear(vec4 term, inout vec2 point, inout mat2 jacobian) {
  vec3 shear = evaluatePlaneWave(term, point);
  vec2 wavefront = vec2(-term.y, term.x);
  point += wavefront * shear.x;
  jacobian += outerProduct(wavefront, shear.yz * jacobian);
}

// Returns the palette position in cycles, and its gradient per pixel.
vec3 sampleWaves(vec2 pixel) {
  vec2 point = transformPoint(pixel);
  mat2 jacobian = mat2(uTransform[0], uTransform[1]);
#if POINTER
  float weight = getLensWeight(pixel);
  jacobian *= mat2(1.0 - weight) + outerProduct(pixel - uLens.xy, 2.0 * weight * uLens.z * (pixel - uLens.xy));
#endif
  applyShear(uWarpTerms[0], point, jacobian);
  applyShear(uWarpTerms[1], point, jacobian);
  applyShear(uWarpTerms[2], point, jacobian);
  applyShear(uWarpTerms[3], point, jacobian);
  vec3 sum = evaluatePlaneWave(uPlaneWaves[0], point) + evaluatePlaneWave(uPlaneWaves[1], point)
    + evaluatePlaneWave(uPlaneWaves[2], point) + evaluateRadialWave(uRadialWaves[0], point - uRadialCenters.xy)
    + evaluateRadialWave(uRadialWaves[1], point - uRadialCenters.zw);
  return vec3(uPaletteShift + sum.x, sum.yz * jacobian);
}
