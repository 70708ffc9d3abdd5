// Ray marching of the isosurface f = 1, where f(p) = Σ sᵢ / |p − cᵢ|² over spheres with centre cᵢ and strength sᵢ.
// Along a ray, g(t) = 1 / f is exactly a parabola for one sphere, and nearly one for several. Each step fits the
// parabola g + g′h + g″h²/2 and solves it for g = 1 (Cauchy's method, the second-order form of Newton's), within a trust
// region that is proportional to the distance to the nearest centre.
uniform vec3 uEye;
uniform mat3 uRotation;
uniform float uPixelSize;
// The axis-aligned bounds of the isosurface.
uniform vec3 uGridOrigin;
uniform vec3 uGridExtent;

struct FieldSample {
  float value;
  vec3 gradient;
  // Along the ray.
  float secondDerivative;
  // A lower bound of the squared distance to the nearest centre.
  float minDistanceSquared;
};

// `offset` is from the sphere's centre. `kernel` is its field and the first two derivatives by the squared distance.
void addSphere(inout FieldSample sum, vec3 offset, vec3 ray, vec3 kernel) {
  float projection = dot(offset, ray);
  sum.value += kernel.x;
  sum.gradient += 2.0 * kernel.y * offset;
  sum.secondDerivative += 2.0 * kernel.y + 4.0 * kernel.z * projection * projection;
  sum.minDistanceSquared = min(sum.minDistanceSquared, dot(offset, offset));
}

vec3 getRayDirection(vec2 pixelFromCenter) {
  return uRotation * normalize(vec3(pixelFromCenter * uPixelSize, 1.0));
}

// The ray parameters at which `ray` enters and exits the bounds (the slab method).
vec2 intersectBounds(vec3 ray) {
  vec3 centerT = (uGridOrigin + 0.5 * uGridExtent - uEye) / (ray + 1e-12);
  vec3 halfRange = 0.4999 * uGridExtent / abs(ray + 1e-12);
  vec3 slabEntry = centerT - halfRange, slabExit = centerT + halfRange;
  return vec2(max(max(slabEntry.x, slabEntry.y), max(slabEntry.z, 0.05)), min(min(slabExit.x, slabExit.y), slabExit.z));
}

struct StepEstimate {
  // The radius of the trust region.
  float maxStep;
  // The step to the isosurface; if the ray misses that, to the parabola's minimum.
  float nextStep;
  // The step to the parabola's minimum within `maxStep`, and the depth of that point below the isosurface.
  float stepToMinimum;
  float penetration;
};

StepEstimate estimateStep(FieldSample fieldSample, vec3 ray) {
  // The trust region shrinks near the isosurface, where a second crossing can follow closely.
  float maxStep = sqrt(fieldSample.minDistanceSquared) * clamp(1.5 - 1.2 * fieldSample.value, 0.3, 0.6) + 1e-4;
  // Near a negative charge f crosses 0, where 1 / f has a pole.
  if (fieldSample.value < 0.2) return StepEstimate(maxStep, maxStep, maxStep, -1.0);
  float inverse = 1.0 / fieldSample.value;
  float firstDerivative = -dot(fieldSample.gradient, ray) * inverse * inverse;
  float curvature = 2.0 * firstDerivative * firstDerivative * fieldSample.value - fieldSample.secondDerivative * inverse * inverse;
  float gradientLength = length(fieldSample.gradient) * inverse * inverse + 1e-6;
  float excess = inverse - 1.0;
  float stepToMinimum = clamp(-firstDerivative / max(curvature, 1e-6), -maxStep, maxStep);
  float discriminant = firstDerivative * firstDerivative - 2.0 * curvature * excess;
  float denominator = sqrt(max(discriminant, 0.0)) - firstDerivative;
  float nextStep = discriminant > 0.0 && denominator > 0.0 ? 2.0 * excess / denominator : excess < 0.0 ? -maxStep : stepToMinimum;
  float minExcess = excess + stepToMinimum * (firstDerivative + 0.5 * curvature * stepToMinimum);
  return StepEstimate(maxStep, clamp(nextStep, -maxStep, maxStep), stepToMinimum, -minExcess / gradientLength);
}
