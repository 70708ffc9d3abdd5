// The interface between tiles.vert and field.glsl. VARYING is `out` or `in`.

// The far field and its colours, encoded for shaders/lib/quadratic.glsl. Opaque colours have their weight in alpha.
VARYING vec3 vField;
#if HAS_COLORS
VARYING mat3x4 vColor;
#if HAS_NEGATIVES
VARYING mat3x4 vNegativeColor;
#endif
#if IS_TRANSLUCENT
VARYING vec3 vWeight;
#if HAS_NEGATIVES
VARYING vec3 vNegativeWeight;
#endif
#endif
#endif

// Three circles of the tile's near field, which for most tiles are all. An unused slot has a strength of 0.
#if USE_SOURCE_VARYINGS
flat VARYING vec4 vGeometry[3];
#if HAS_COLORS
flat VARYING vec4 vColors[3];
#endif
#endif
// The tile's top left corner, and the link to its remaining linked sources.
flat VARYING vec3 vTile;
#if HAS_SORTED_SOURCES
flat VARYING uvec4 vRanges;
#endif
