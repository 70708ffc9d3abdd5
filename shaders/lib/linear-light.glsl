// A quadratic approximation of the sRGB transfer function. It has the same slope at black and needs no pow().
vec3 toLinearLight(vec3 encoded) {
  return encoded * (encoded * (1.0 / 1.08) + 0.08 / 1.08);
}

vec3 fromLinearLight(vec3 light) {
  return sqrt(0.0016 + 1.08 * light) - 0.04;
}
