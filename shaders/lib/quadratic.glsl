// Quadratic interpolation on a triangle from linear varyings, exact for quadratic functions:
//   f(p) = Σ λᵢ·(fᵢ + ∇fᵢ·(p − pᵢ)/2), with barycentric weights λᵢ.
// Each vertex outputs (fᵢ − ∇fᵢ·pᵢ/2, ∇fᵢ), and the fragment adds ∇f·p/2. Positions share any nearby origin.
vec3 encodeQuadraticVertex(vec3 valueAndGradient, vec2 position) {
  return vec3(valueAndGradient.x - 0.5 * dot(valueAndGradient.yz, position), valueAndGradient.yz);
}

// Returns the value and the gradient at `position`.
vec3 evaluateQuadratic(vec3 interpolated, vec2 position) {
  return encodeQuadraticVertex(interpolated, -position);
}
