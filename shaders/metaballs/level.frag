// One level of src/effects/metaballs/levels/multilevel-grid.ts: at each node, the interpolated coarser level plus
// S[inner cutoff] − S[outer cutoff] of the nearby sources.
#include sources.glsl
#include source-color.glsl
#include node.glsl
#if HAS_SORTED_SOURCES
#include sorted-cells.glsl
// 1/r² of the inner and the outer cutoff, and the search radius.
uniform vec3 uSortedCutoffs;
#endif

uniform float uSpacing;
uniform int uColumnCount;
layout(location = 0) out uvec4 outValues;
layout(location = 1) out uvec4 outGradientsX;
layout(location = 2) out uvec4 outGradientsY;

Node sum = Node(vec3(0.0), vec3(0.0), mat3x4(0.0));
int signIndex;

// One corner's term of a cubic Hermite patch (the Adini element). `position` is within the cell, from 0 to 1.
void addCorner(ivec2 cell, ivec2 corner, vec2 position) {
  vec2 near = abs(position - vec2(corner));
  vec2 far = 1.0 - near;
  float valueBasis = 1.0 + dot(near, 1.0 - 2.0 * near);
  vec2 tangentBasis = near * far * far;
  vec2 tangentDerivative = far * (1.0 - 3.0 * near);
  // Columns: the weights of the corner's value and gradient in the value here, and in each derivative.
  mat3 weights = mat3(
    vec3(far.x * far.y * valueBasis, tangentBasis * far.yx),
    vec3(far.y * (far.x * (1.0 - 4.0 * near.x) - valueBasis), tangentDerivative.x * far.y, -tangentBasis.y),
    vec3(far.x * (far.y * (1.0 - 4.0 * near.y) - valueBasis), -tangentBasis.x, tangentDerivative.y * far.x)
  );
  vec3 scales = vec3(1.0, (1.0 - 2.0 * vec2(corner)) * uNodeSpacing);
  weights = matrixCompMult(weights, outerProduct(scales, 1.0 / scales));
  Node node = fetchNode(cell + corner, signIndex);
  sum.field += node.field * weights;
#if HAS_COLORS
  sum.weight += node.weight * weights;
  sum.color += node.color * weights;
#endif
}

void addSource(vec2 point, vec4 geometry, vec3 attributes, vec4 color) {
  vec2 offset = point - geometry.xy;
  float distanceSquared = dot(offset, offset);
  vec2 inner = evaluateSmoothedKernel(abs(geometry.z), distanceSquared, attributes.x, attributes.y);
  vec2 outer = evaluateSmoothedKernel(abs(geometry.z), distanceSquared, attributes.x, geometry.w);
  sum.field += toValueAndGradient(sign(geometry.z) * (inner - outer), offset);
#if HAS_COLORS
  float colorWeight = int(geometry.z < 0.0) == signIndex ? attributes.z : 0.0;
  vec2 saturated = saturateFields(vec2(inner.x, outer.x), attributes.z);
  vec2 complement = 1.0 - attributes.z * saturated;
  vec2 derivatives = 2.0 * saturated * complement * complement * vec2(inner.y, outer.y);
  saturated *= saturated;
  vec3 weight = toValueAndGradient(colorWeight * vec2(saturated.x - saturated.y, derivatives.x - derivatives.y), offset);
  sum.weight += weight;
  sum.color += outerProduct(decodeColor(color), weight);
#endif
}

uvec4 packTexel(float field, float weight, vec4 color) {
  return uvec4(floatBitsToUint(vec2(field, weight)), packSnorm2x16(color.xy), packSnorm2x16(color.zw));
}

void main() {
  ivec2 coord = ivec2(gl_FragCoord.xy);
  signIndex = int(coord.x >= uColumnCount);
  coord.x -= signIndex * uColumnCount;
  vec2 point = vec2(coord) * uSpacing;

  // The node count is 0 if there is no coarser level.
  if (uNodeCount.x > 0) {
    ivec2 cell = min(ivec2(point / uNodeSpacing), uNodeCount - 2);
    for (int i = 0; i < 4; i++) addCorner(cell, ivec2(i & 1, i >> 1), point / uNodeSpacing - vec2(cell));
  }

  for (int link = fetchFirstLink(coord); link > 0;) {
    int source = advanceLink(link);
    addSource(point, fetchElement(uGeometry, source), fetchElement(uFalloffAttributes, source).xyz, fetchElement(uColors, source));
  }
#if HAS_SORTED_SOURCES
  float radius = uSortedCutoffs.z;
  for (int row = getSortedCell(point - radius).y; radius > 0.0 && row <= getSortedCell(point + radius).y; row++) {
    ivec2 range = findRowRange(row, point, 0.0, radius);
    for (int source = range.x; source < range.y; source++) {
      vec4 geometry = fetchElement(uSortedGeometry, source);
      vec3 attributes = vec3(uLayerHalfPower, min(geometry.w, uSortedCutoffs.x), 1.0);
      addSource(point, vec4(geometry.xyz, uSortedCutoffs.y), attributes, fetchElement(uSortedColors, source));
    }
  }
#endif

  vec3 scales = getColorScales(sum.weight, uSpacing);
  outValues = packTexel(sum.field.x, sum.weight.x, sum.color[0] / scales.x);
  outGradientsX = packTexel(sum.field.y, sum.weight.y, sum.color[1] / scales.y);
  outGradientsY = packTexel(sum.field.z, sum.weight.z, sum.color[2] / scales.z);
}
