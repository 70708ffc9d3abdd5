// The buffers of src/effects/blobs/sphere-buffer-builder.ts. Each fits in one texture row.
uniform sampler2D uGeometry;
uniform sampler2D uColors;
uniform int uSphereCount;
uniform float uMinCutoffSquared;

#define fetchSphere(list, index) texelFetch(list, ivec2(index, 0), 0)

// The squared radius within which the sphere colours and occludes surfaces, and is smoothed in the far field.
float getCutoffSquared(vec4 sphere) {
  return max(uMinCutoffSquared, 12.0 * abs(sphere.w));
}

struct SurfaceSums {
  // The weighted sum of the colours, and the sum of the weights.
  vec4 albedo;
  float occlusion;
};

// Analytic ambient occlusion: each sphere occludes by its size, a radial window, and its angle from `direction`.
void addToSurface(inout SurfaceSums sums, int index, vec3 point, vec3 direction) {
  vec4 sphere = fetchSphere(uGeometry, index);
  vec3 offset = sphere.xyz - point;
  float distanceSquared = dot(offset, offset) + 1e-10, cutoffSquared = getCutoffSquared(sphere);
  if (distanceSquared < cutoffSquared) {
    float window = 1.0 - distanceSquared / cutoffSquared;
    float weight = max(sphere.w, 0.0) * window * window;
    float cosine = max(dot(offset, direction) * inversesqrt(distanceSquared) + 0.35, 0.0);
    sums.albedo += vec4(fetchSphere(uColors, index).rgb, 1.0) * (weight / distanceSquared);
    sums.occlusion += weight / cutoffSquared * cosine * cosine;
  }
}
