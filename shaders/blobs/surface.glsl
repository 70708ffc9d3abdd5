// Traces and shades one ray. Requires direct-field.glsl or split-field.glsl.
#include shading.glsl

uniform vec4 uBackground;
uniform vec3 uMeanColor;

#ifdef RECORD_MARCH_STEPS
// Called at each step. `hasConverged` means that `t` is an intersection or a closest approach.
void recordMarchStep(float t, FieldSample fieldSample, StepEstimate estimate, bool hasConverged);
#endif

// A grazing ray has partial coverage and continues, compositing front to back, which anti-aliases the silhouettes.
vec4 traceRay(vec3 ray, vec2 range) {
  vec4 sum = vec4(0.0);
  float t = range.x;
  // Maximum backward step in `t`. After the first reversal it is 0.7 × the previous step, so the iteration converges.
  float maxBackwardStep = 1.0;
  int stepCount = 0;
  // The test is last, since a software rasteriser executes a loop's body once more after a leading test fails.
  do {
    FieldSample fieldSample = FieldSample(0.0, vec3(0.0), 0.0, 0.0);
    StepEstimate estimate = StepEstimate(0.0, 0.0, 0.0, 0.0);
    float coverage = 0.0;
    bool hasReversed = false;
    while (t < range.y && stepCount++ < 200) {
      fieldSample = sampleField(uEye + t * ray, ray);
      estimate = estimateStep(fieldSample, ray);
      float pixel = uPixelSize * t;
      bool isRefining = hasReversed || estimate.penetration > -0.1 * estimate.maxStep - pixel && (estimate.stepToMinimum > 0.0 || maxBackwardStep > 0.0);
      float nextStep = isRefining ? clamp(estimate.nextStep, -maxBackwardStep, hasReversed ? maxBackwardStep : 1.0) : estimate.maxStep;
      // A clear miss needs no precise closest approach.
      float tolerance = estimate.penetration < -1.5 * pixel ? 0.4 : 0.005;
      bool hasConverged = isRefining && abs(nextStep) < tolerance * estimate.maxStep;
#ifdef RECORD_MARCH_STEPS
      recordMarchStep(t, fieldSample, estimate, hasConverged);
#endif
      if (hasConverged) {
        coverage = clamp(estimate.penetration / pixel + 0.5, 0.0, 1.0);
        break;
      }
      hasReversed = hasReversed || nextStep < 0.0;
      maxBackwardStep = hasReversed ? 0.7 * abs(nextStep) : estimate.stepToMinimum > 0.0 ? nextStep : 0.0;
      t += nextStep;
    }
    if (coverage > 0.0) {
      // A lone sphere's |∇f| is twice its curvature.
      float gradientLength = length(fieldSample.gradient) + 1e-9;
      vec3 normal = -fieldSample.gradient / gradientLength;
      float blur = 0.7 * uPixelSize * t * gradientLength / max(-dot(normal, ray), 0.04);
      // Tilting the hemisphere upward gives the occlusion the direction of a soft shadow.
      SurfaceSums sums = SurfaceSums(0.002 * vec4(uMeanColor, 1.0), 0.0);
      gatherSurface(sums, uEye + t * ray, normal - 0.3 * (uRotation[0] + uRotation[1]));
      vec3 albedo = sums.albedo.rgb / sums.albedo.a;
      vec3 color = shadeSurface(albedo, normal * uRotation, ray * uRotation, 1.0 / (1.0 + 40.0 * sums.occlusion), blur);
      sum += (1.0 - sum.a) * coverage * vec4(color, 1.0);
    }
    t += max(estimate.stepToMinimum, 0.0) + 0.6 * estimate.maxStep;
    maxBackwardStep = 0.0;
  } while (t < range.y && stepCount < 200 && sum.a < 0.998);
  return sum + (1.0 - sum.a) * uBackground;
}
