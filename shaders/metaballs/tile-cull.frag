// For each tile, finds the sources of its near field, and culls it if an upper bound of |field| stays below the threshold.
#include near-field.glsl
#include node.glsl
#if HAS_SORTED_SOURCES
#include sorted-cells.glsl
// In pixels: the largest search radius of a sorted source, and the amount by which a cutoff radius exceeds its own.
uniform vec2 uSortedSearch;
#endif

// In pixels: how far outside the edge the look draws. Negative disables culling.
uniform float uCullMargin;
// Up to three circles to pass in varyings, as index + 1 or 0; then the link to the others + 1, or 0 if the tile is culled.
layout(location = 0) out uvec4 outTile;
// The remaining sorted sources, for advanceRanges().
layout(location = 1) out uvec4 outRanges;

const float CULL_THRESHOLD = 0.98;

// The squared distance to a square about the origin.
float getSquaredDistance(vec2 offset, float halfSize) {
  offset = max(abs(offset) - halfSize, 0.0);
  return dot(offset, offset);
}

// An upper bound of the magnitude of a source's near field in the tile and its margin.
float getMaxNearField(vec2 offset, vec4 geometry, vec4 attributes) {
  float halfSize = 0.5 * uNodeSpacing + uCullMargin;
  float distanceSquared = getSquaredDistance(offset, halfSize);
  float smoothed = evaluateSmoothedKernel(abs(geometry.z), distanceSquared, attributes.x, geometry.w).x;
#if HAS_SHAPES
  if (attributes.w >= 0.0) {
    float radius = getMinEquivalentRadius(int(attributes.w), offset, 0.7072 * uNodeSpacing + uCullMargin);
    distanceSquared = radius * radius;
    smoothed = -smoothed;
  }
#endif
  return evaluateKernel(abs(geometry.z), distanceSquared, attributes.x).x - smoothed;
}

#if HAS_SORTED_SOURCES
// Whether a sorted source's own search radius overlaps the tile at `center`.
bool isNearTile(vec2 center, vec4 geometry) {
  float cutoffRadius = inversesqrt(geometry.w);
  float searchRadius = max(cutoffRadius - uSortedSearch.y, 0.616 * cutoffRadius);
  return getSquaredDistance(center - geometry.xy, 0.5 * uNodeSpacing) < searchRadius * searchRadius;
}
#endif

void main() {
  ivec2 tile = ivec2(gl_FragCoord.xy);
  vec2 center = gl_FragCoord.xy * uNodeSpacing;
  int firstLink = fetchFirstLink(tile);

  float maxField = float(uCullMargin < 0.0);
  for (int i = 0; i < 4; i++) {
    vec3 field = abs(fetchNode(tile + ivec2(i & 1, i >> 1), 0).field);
    maxField = max(maxField, field.x + (field.y + field.z) * (0.25 * uNodeSpacing + uCullMargin));
  }
  for (int link = firstLink; link > 0 && maxField < CULL_THRESHOLD;) {
    int source = advanceLink(link);
    vec4 geometry = fetchElement(uGeometry, source);
    maxField += getMaxNearField(center - geometry.xy, geometry, fetchFalloffAttributes(source));
  }

  uvec4 ranges = uvec4(0);
#if HAS_SORTED_SOURCES
  float halfSize = 0.5 * uNodeSpacing;
  int firstRow = getSortedCell(center - halfSize - uSortedSearch.x).y;
  for (int row = getSortedCell(center + halfSize + uSortedSearch.x).y; row >= firstRow; row--) {
    // Trims the range to the first and the last source that is near the tile.
    ivec2 range = findRowRange(row, center, halfSize, uSortedSearch.x);
    ivec2 trimmed = range.yx;
    for (int source = range.x; source < range.y; source++) {
      vec4 geometry = fetchElement(uSortedGeometry, source);
      if (isNearTile(center, geometry)) trimmed = ivec2(min(trimmed.x, source), source + 1);
      maxField += getMaxNearField(center - geometry.xy, geometry, CIRCLE);
    }
    if (trimmed.y > trimmed.x) ranges = uvec4(uint(trimmed.x) | uint(trimmed.y - trimmed.x) << 18, ranges.xyz);
  }
#endif

  ivec3 varyingSources = ivec3(0);
#if USE_SOURCE_VARYINGS && HAS_SORTED_SOURCES
  // Consumes the queue up to its fourth source that is near the tile.
  for (uvec4 remaining = ranges; remaining.x > 0u; ranges = remaining) {
    int source = advanceRanges(remaining);
    if (isNearTile(center, fetchElement(uSortedGeometry, source))) {
      if (varyingSources.x > 0) break;
      varyingSources = ivec3(varyingSources.yz, source + 1);
    }
  }
#elif USE_SOURCE_VARYINGS
  for (int i = 0; i < 3; i++) {
    int link = firstLink;
    int source = advanceLink(link);
    if (firstLink > 0 && fetchFalloffAttributes(source).w < 0.0) {
      varyingSources = ivec3(varyingSources.yz, source + 1);
      firstLink = link;
    }
  }
#endif
  outTile = uvec4(varyingSources, maxField < CULL_THRESHOLD ? 0 : firstLink + 1);
  outRanges = ranges;
}
