// The smoothed field and its gradient at each grid node (see split-field.glsl), in the layout of a data texture.
#include spheres.glsl

uniform ivec3 uGridSize;
uniform float uGridSpacing;
uniform vec3 uGridOrigin;
out uvec4 outNode;

// The spheres are padded with three of strength 0 for the unrolled loop.
vec4 evaluateSmoothedKernel(vec3 point, int sphereIndex) {
  vec4 sphere = fetchSphere(uGeometry, sphereIndex);
  vec3 offset = point - sphere.xyz;
  float distanceSquared = dot(offset, offset);
  float inverse = 1.0 / max(distanceSquared, getCutoffSquared(sphere));
  float t = 1.0 - distanceSquared * inverse;
  return sphere.w * inverse * vec4((1.0 + t) * (1.0 + t * t), -2.0 * inverse * (1.0 + t * (2.0 + 3.0 * t)) * offset);
}

void main() {
  int index = int(gl_FragCoord.y) * 2048 + int(gl_FragCoord.x);
  vec3 point = uGridOrigin + uGridSpacing * vec3(index % uGridSize.x, index / uGridSize.x % uGridSize.y, index / (uGridSize.x * uGridSize.y));
  vec4 sum = vec4(0.0);
  for (int i = 0; i < uSphereCount; i += 4) {
    sum += evaluateSmoothedKernel(point, i) + evaluateSmoothedKernel(point, i + 1) + evaluateSmoothedKernel(point, i + 2) + evaluateSmoothedKernel(point, i + 3);
  }
  outNode = floatBitsToUint(sum);
}
