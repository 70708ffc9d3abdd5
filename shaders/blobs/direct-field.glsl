// The field by direct summation over all spheres, which for a few is faster than split-field.glsl.

FieldSample sampleField(vec3 point, vec3 ray) {
  FieldSample sum = FieldSample(0.0, vec3(0.0), 0.0, 1e9);
  for (int i = 0; i < uSphereCount; i++) {
    vec4 sphere = fetchSphere(uGeometry, i);
    vec3 offset = point - sphere.xyz;
    float inverse = 1.0 / (dot(offset, offset) + 1e-10);
    addSphere(sum, offset, ray, sphere.w * inverse * vec3(1.0, -inverse, 2.0 * inverse * inverse));
  }
  return sum;
}

void gatherSurface(inout SurfaceSums sums, vec3 point, vec3 direction) {
  for (int i = 0; i < uSphereCount; i++) addToSurface(sums, i, point, direction);
}
