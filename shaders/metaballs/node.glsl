// A grid node holds the field, the sum of the colour weights and the weighted sum of the colours, each with its gradient
// per pixel. If sources have colours and both signs, a second grid to the right of the first has the negative colours.
struct Node {
  vec3 field;
  vec3 weight;
  mat3x4 color;
};

// Each texel has the field and the weight as float bits, and the colour as 16-bit fractions of getColorScales().
uniform usampler2D uNodeValues;
uniform usampler2D uNodeGradientsX;
uniform usampler2D uNodeGradientsY;
// Of the grid in those textures.
uniform float uNodeSpacing;
uniform ivec2 uNodeCount;

// Bounds of the magnitude of the colour sum and of its two derivatives.
vec3 getColorScales(vec3 weight, float spacing) {
  return 4.0 * (abs(weight.x) + spacing * (abs(weight.y) + abs(weight.z)) + 1e-30) / vec3(1.0, spacing, spacing);
}

vec4 unpackColor(uvec4 texel) {
  return vec4(unpackSnorm2x16(texel.z), unpackSnorm2x16(texel.w));
}

// `signIndex` is 0 for the positive colours and 1 for the negative.
Node fetchNode(ivec2 coord, int signIndex) {
  coord.x += signIndex * uNodeCount.x;
  uvec4 value = texelFetch(uNodeValues, coord, 0);
  uvec4 x = texelFetch(uNodeGradientsX, coord, 0), y = texelFetch(uNodeGradientsY, coord, 0);
  vec3 weight = uintBitsToFloat(uvec3(value.y, x.y, y.y));
  vec3 scales = getColorScales(weight, uNodeSpacing);
  mat3x4 color = mat3x4(unpackColor(value) * scales.x, unpackColor(x) * scales.y, unpackColor(y) * scales.z);
  return Node(uintBitsToFloat(uvec3(value.x, x.x, y.x)), weight, color);
}
