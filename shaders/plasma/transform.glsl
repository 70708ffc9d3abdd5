// See TransformUniforms in src/effects/plasma/transform.ts.
uniform vec2 uTransform[3];
uniform vec4 uLens;

float getLensWeight(vec2 pixel) {
#if POINTER
  return uLens.w * exp(-dot(pixel - uLens.xy, pixel - uLens.xy) * uLens.z);
#else
  return 0.0;
#endif
}

vec2 applyMatrix(vec2 pixel) {
  return uTransform[0] * pixel.x + uTransform[1] * pixel.y + uTransform[2];
}

// Maps pixel coordinates through the lens to pattern space.
vec2 transformPoint(vec2 pixel) {
#if POINTER
  pixel -= getLensWeight(pixel) * (pixel - uLens.xy);
#endif
  return applyMatrix(pixel);
}
