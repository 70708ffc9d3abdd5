// The field at a pixel of a tile drawn by tiles.vert: the interpolated far field, plus K − S[cutoff] of the tile's
// sources. See src/effects/metaballs/levels/multilevel-grid.ts.
#include ../lib/quadratic.glsl
#include near-field.glsl
#include source-color.glsl
#define VARYING in
#include varyings.glsl

// The colours if HAS_COLORS is 0.
uniform vec4 uColor;
uniform vec4 uNegativeColor;

vec3 fieldSum;
// For the positive and for the negative sources: the sum of the weights, and the weighted sum of the colours.
vec2 weightSums;
mat2x4 colorSums;

// `fields` holds the magnitudes of the source's kernel and of its smoothed kernel.
void addSourceColor(vec2 fields, float strength, float colorWeight, vec4 color) {
#if HAS_COLORS
  fields = saturateFields(fields, colorWeight);
  float weight = colorWeight * (fields.x * fields.x - fields.y * fields.y);
#if HAS_NEGATIVES
  float negativeWeight = float(strength < 0.0) * weight;
  weight -= negativeWeight;
  weightSums.y += negativeWeight;
  colorSums[1] += negativeWeight * color;
#endif
  weightSums.x += weight;
  colorSums[0] += weight * color;
#endif
}

// For any power and shape.
void addSource(vec2 pixel, vec4 geometry, vec4 attributes, vec4 color) {
  vec2 offset = pixel - geometry.xy;
  float distanceSquared = dot(offset, offset);
  vec3 smoothed = toValueAndGradient(evaluateSmoothedKernel(abs(geometry.z), distanceSquared, attributes.x, geometry.w), offset);
#if HAS_SHAPES
  // Software rasterisers execute both sides of a branch, but skip a loop that has no iterations.
  for (int i = int(attributes.w >= 0.0); i > 0; i--) {
    vec3 radius = getEquivalentRadius(int(attributes.w), offset);
    offset = radius.x * radius.yz;
    distanceSquared = radius.x * radius.x;
  }
#endif
  vec3 kernel = toValueAndGradient(evaluateKernel(abs(geometry.z), distanceSquared, attributes.x), offset);
  fieldSum += sign(geometry.z) * (kernel - smoothed);
  addSourceColor(vec2(kernel.x, smoothed.x), geometry.z, attributes.z, color);
}

#if HAS_POWERS
#define addCircle addSource
#else
// For a power of 2, K − S = K · (1 − d²/r²)⁴.
void addCircle(vec2 pixel, vec4 geometry, vec4 attributes, vec4 color) {
  vec2 offset = pixel - geometry.xy;
  float distanceSquared = dot(offset, offset);
  float inverse = 1.0 / (distanceSquared + 1e-4);
  float t = max(1.0 - distanceSquared * geometry.w, 0.0);
  float factor = geometry.z * t * (t * t) * inverse;
  fieldSum += vec3(factor * t, factor * inverse * (6.0 * t - 8.0) * offset);
  vec2 fields = geometry.z * vec2(inverse, min(inverse, geometry.w * (1.0 + t) * (1.0 + t * t)));
#if HAS_NEGATIVES
  fields = abs(fields);
#endif
  addSourceColor(fields, geometry.z, attributes.z, color);
}
#endif

#if HAS_COLORS && IS_TRANSLUCENT
#define getVaryingColor(slotIndex) vColors[slotIndex]
#elif HAS_COLORS
#define getVaryingColor(slotIndex) vec4(vColors[slotIndex].rgb, 1.0)
#else
#define getVaryingColor(slotIndex) uColor
#endif

// Returns the field and its gradient per pixel, and writes the premultiplied colour of the sources. Call it once.
vec3 sampleField(vec2 pixel, out vec4 sourceColor) {
  vec2 position = pixel - vTile.xy;
  fieldSum = evaluateQuadratic(vField, position);
#if HAS_COLORS
  vec3 basis = vec3(1.0, 0.5 * position);
  colorSums[0] = vColor * basis;
#if IS_TRANSLUCENT
  weightSums.x = dot(vWeight, basis);
#endif
#if HAS_NEGATIVES
  colorSums[1] = vNegativeColor * basis;
#if IS_TRANSLUCENT
  weightSums.y = dot(vNegativeWeight, basis);
#endif
#endif
#endif

#if USE_SOURCE_VARYINGS
  addCircle(pixel, vGeometry[0], CIRCLE, getVaryingColor(0));
  addCircle(pixel, vGeometry[1], CIRCLE, getVaryingColor(1));
  addCircle(pixel, vGeometry[2], CIRCLE, getVaryingColor(2));
#endif
#if HAS_SORTED_SOURCES
  for (uvec4 ranges = vRanges; ranges.x > 0u;) {
    int source = advanceRanges(ranges);
    addCircle(pixel, fetchElement(uSortedGeometry, source), CIRCLE, decodeColor(fetchElement(uSortedColors, source)));
  }
#endif
  for (int link = int(vTile.z); link > 0;) {
    int source = advanceLink(link);
    vec4 geometry = fetchElement(uGeometry, source), color = decodeColor(fetchElement(uColors, source));
#if HAS_SHAPES
    addSource(pixel, geometry, fetchFalloffAttributes(source), color);
#else
    addCircle(pixel, geometry, fetchFalloffAttributes(source), color);
#endif
  }

#if HAS_NEGATIVES
  bool isNegative = fieldSum.x < 0.0;
#else
  const bool isNegative = false;
#endif
#if HAS_COLORS
  vec4 color = mix(colorSums[0], colorSums[1], bvec4(isNegative));
#if IS_TRANSLUCENT
  color = clamp(color / (mix(weightSums.x, weightSums.y, isNegative) + 1e-30), 0.0, 1.0);
  sourceColor = vec4(min(sqrt(color.rgb * color.a), color.a), color.a);
#else
  sourceColor = vec4(sqrt(clamp(color.rgb * (1.0 / (color.a + 1e-30)), 0.0, 1.0)), 1.0);
#endif
#else
  sourceColor = mix(uColor, uNegativeColor, bvec4(isNegative));
#endif
  return fieldSum;
}
