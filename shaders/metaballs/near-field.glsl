// What tile-cull.frag and field.glsl share: access to the sources of a tile's near field.
#include sources.glsl
#if HAS_SHAPES
// Defined in equivalent-radius.glsl, which src/effects/metaballs/field-extensions.ts appends.
vec3 getEquivalentRadius(int shape, vec2 offset);
float getMinEquivalentRadius(int shape, vec2 offset, float range);
#endif

// The falloff attributes of one circle that has the layer's power.
#define CIRCLE vec4(uLayerHalfPower, 0.0, 1.0, -1.0)
#if HAS_POWERS || HAS_SHAPES || HAS_SORTED_SOURCES
#define fetchFalloffAttributes(source) fetchElement(uFalloffAttributes, source)
#else
#define fetchFalloffAttributes(source) CIRCLE
#endif

// A tile's sorted sources are a queue of up to four index ranges, each with its first index in the low 18 bits and its
// length above them. An absent range is 0. This removes the first index from a non-empty queue and returns it.
int advanceRanges(inout uvec4 ranges) {
  int source = int(ranges.x & 0x3ffffu);
  ranges.x -= 0x3ffffu;
  if (ranges.x < 0x40000u) ranges = uvec4(ranges.yzw, 0);
  return source;
}
