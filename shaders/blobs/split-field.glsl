// Kernel splitting, as in the particle-particle particle-mesh (P³M) method. With t = max(1 − d²/R², 0) for the cutoff
// radius R, s/d² = s(1 − t⁴)/d² + s·t⁴/d². The first term is smooth, and is interpolated from a grid (far-field.frag).
// The second has compact support, and is summed over the spheres in the cell's linked list.
#include ../lib/links.glsl

uniform usampler2D uFarField;
uniform ivec3 uGridSize;
uniform float uGridSpacing;

int getCellIndex(ivec3 cell) {
  return (cell.z * uGridSize.y + cell.y) * uGridSize.x + cell.x;
}

vec3 toGridCoord(vec3 point) {
  return clamp((point - uGridOrigin) / uGridSpacing, vec3(0.0), vec3(uGridSize) - 1.001);
}

int getFirstLink(vec3 point) {
  return fetchElement(uHeads, getCellIndex(ivec3(toGridCoord(point)))).x;
}

// Extrapolates the node's value half way to `position`. Linear interpolation of the results is exact for a quadratic.
vec4 extrapolateFromNode(vec3 node, vec3 position) {
  vec4 nodeSample = uintBitsToFloat(fetchElement(uFarField, getCellIndex(ivec3(node))));
  return vec4(nodeSample.x + 0.5 * uGridSpacing * dot(nodeSample.yzw, position - node), nodeSample.yzw);
}

FieldSample sampleField(vec3 point, vec3 ray) {
  // Tetrahedral interpolation: four fetches, where trilinear interpolation needs eight.
  vec3 position = toGridCoord(point), cell = floor(position), fraction = position - cell;
  vec3 isGreater = vec3(fraction.x >= fraction.y, fraction.y >= fraction.z, fraction.z > fraction.x);
  vec3 firstOffset = isGreater * (1.0 - isGreater.zxy), secondOffset = max(isGreater, 1.0 - isGreater.zxy);
  float maxFraction = dot(fraction, firstOffset);
  float medianFraction = dot(fraction, secondOffset) - maxFraction;
  float minFraction = dot(fraction, 1.0 - secondOffset);
  mat4 nodes = mat4(
    extrapolateFromNode(cell, position),
    extrapolateFromNode(cell + firstOffset, position),
    extrapolateFromNode(cell + secondOffset, position),
    extrapolateFromNode(cell + 1.0, position)
  );
  vec4 farField = nodes * vec4(1.0 - maxFraction, maxFraction - medianFraction, medianFraction - minFraction, minFraction);
  vec4 directionalDerivatives = vec4(0.0, ray) * nodes;
  vec3 rayOnEdges = ray * mat3(firstOffset, secondOffset - firstOffset, 1.0 - secondOffset);
  float secondDerivative = dot(directionalDerivatives.yzw - directionalDerivatives.xyz, rayOnEdges) / uGridSpacing;

  FieldSample sum = FieldSample(farField.x, farField.yzw, secondDerivative, uMinCutoffSquared);
  for (int link = getFirstLink(point); link > 0;) {
    vec4 sphere = fetchSphere(uGeometry, advanceLink(link));
    vec3 offset = point - sphere.xyz;
    float inverse = 1.0 / (dot(offset, offset) + 1e-10);
    float t = max(1.0 - dot(offset, offset) / getCutoffSquared(sphere), 0.0);
    vec3 residual = vec3(t * t, t * (3.0 * t - 4.0) * inverse, (12.0 + t * (6.0 * t - 16.0)) * inverse * inverse);
    addSphere(sum, offset, ray, sphere.w * inverse * t * t * residual);
  }
  return sum;
}

void gatherSurface(inout SurfaceSums sums, vec3 point, vec3 direction) {
  for (int link = getFirstLink(point); link > 0;) addToSurface(sums, advanceLink(link), point, direction);
}
