// A corner's texel is its colour, with a code in alpha: 0 if the ray missed, and then red is the far depth of its cone;
// 4 to 124 for the depth at which it grazed a surface; 132 to 252 for the depth at which it hit one.
float encodeHitDepth(float depth, bool isOpaque) {
  return (floor(120.0 * clamp(depth, 0.0, 1.0)) + (isOpaque ? 132.0 : 4.0)) / 255.0;
}

// Rounds down by one step more than encodeHitDepth().
float decodeHitDepth(float code) {
  return (mod(255.0 * code, 128.0) - 5.0) / 120.0;
}

vec4 fetchCorner(ivec2 texelCoord) {
  return texelFetch(uCorners, clamp(texelCoord, ivec2(0), textureSize(uCorners, 0) - 1), 0);
}

// Returns the region texel of this fragment's cell, which lies in `tile`.
vec4 classifyCell(vec4 tile) {
  vec2 range = vec2(1.0, tile.y);
  // The maximum second differences: in x at the left and right corners, and in y at the top and bottom ones.
  vec4 differences = vec4(0.0);
  for (int i = tile.x < tile.y ? 0 : 8; i < 8; i++) {
    ivec2 axis = ivec2(1 - (i >> 2), i >> 2);
    ivec2 texelCoord = ivec2(gl_FragCoord.xy) + (i >> 1 & 1) * axis + (i & 1) * axis.yx;
    vec4 corner = fetchCorner(texelCoord);
    range = min(range, corner.a < 0.01 ? vec2(1.0, corner.r) : vec2(decodeHitDepth(corner.a), 1.0));
    vec4 difference = abs(fetchCorner(texelCoord - axis) - 2.0 * corner + fetchCorner(texelCoord + axis));
    float magnitude = max(max(difference.r, difference.g), max(difference.b, 2.0 * difference.a));
    differences = max(differences, corner.a < 0.5 ? vec4(1.0) : magnitude * vec4(equal(ivec4(0, 1, 2, 3), ivec4(i >> 1))));
  }
  // A silhouette in an adjacent cell affects only one side, so each axis takes its smaller side.
  vec2 difference = min(differences.xz, differences.yw);
#if METAL
  // A strip light can be thinner than a cell, but always lies beside the edge of a band.
  difference = max(difference, 0.25 * max(differences.xz, differences.yw));
#endif
  // The error of bilinear interpolation is 1/8 of the second difference, so about one 8-bit level.
  bool isSmooth = difference.x + difference.y < 8.5 / 255.0;
  return vec4(range, float(isSmooth && tile.x < tile.y), 0.0);
}
