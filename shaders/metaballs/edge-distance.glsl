// The signed distance in pixels to the contour |field| = 1, positive inside. It is exact for a single circle. The lower
// bound on the factor keeps the zero crossing between opposite charges from appearing as an edge.
float getEdgeDistance(vec3 field) {
  float magnitude = abs(field.x);
  return (sqrt(magnitude) - 1.0) * max(2.0 * magnitude, 0.9) * inversesqrt(dot(field.yz, field.yz) + 1e-30);
}
