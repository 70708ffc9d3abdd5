// Ordered dithering of one cell with an 8×8 Bayer matrix.
uniform sampler2D uCells;
uniform sampler2D uPalette;
uniform int uColorCount;
uniform float uLevelCount;
out vec4 outColor;

const vec3 LUMA_WEIGHTS = vec3(0.299, 0.587, 0.114);

float getBayerThreshold(ivec2 cell) {
  int rank = 0;
  for (int bit = 0; bit < 3; bit++) rank = 4 * rank + 2 * (((cell.x ^ cell.y) >> bit) & 1) + ((cell.y >> bit) & 1);
  return (float(rank) + 0.5) / 64.0;
}

vec4 fetchPaletteColor(int index) {
  return texelFetch(uPalette, ivec2(index, 0), 0);
}

// Chooses between the nearest palette colour and the partner whose mix with it removes most of the error.
vec4 selectPaletteColor(vec3 color, float threshold) {
  int nearestIndex = 0;
  float minError = 1e9;
  for (int index = 0; index < uColorCount; index++) {
    vec3 difference = color - fetchPaletteColor(index).rgb;
    float error = dot(difference * difference, LUMA_WEIGHTS);
    if (error < minError) {
      minError = error;
      nearestIndex = index;
    }
  }
  vec3 nearest = fetchPaletteColor(nearestIndex).rgb;
  int partnerIndex = nearestIndex;
  float partnerFraction = 0.0;
  float maxGain = 0.0;
  for (int index = 0; index < uColorCount; index++) {
    vec3 direction = fetchPaletteColor(index).rgb - nearest;
    float lengthSquared = dot(direction * direction, LUMA_WEIGHTS) + 1e-6;
    float fraction = clamp(dot((color - nearest) * direction, LUMA_WEIGHTS) / lengthSquared, 0.0, 1.0);
    // The last factor prefers a close partner, which gives less noise.
    float gain = fraction * fraction * lengthSquared * (1.0 - 0.3 * sqrt(lengthSquared));
    if (gain > maxGain) {
      maxGain = gain;
      partnerFraction = fraction;
      partnerIndex = index;
    }
  }
  // Ordering the pair by index keeps the pattern continuous where the nearest colour and its partner swap.
  float orderedThreshold = partnerIndex > nearestIndex ? threshold : 1.0 - threshold;
  return fetchPaletteColor(orderedThreshold < partnerFraction ? partnerIndex : nearestIndex);
}

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  vec4 source = texelFetch(uCells, cell, 0);
  vec3 color = source.rgb / (source.a + 1e-6);
  float threshold = getBayerThreshold(cell);
#if PALETTE
  vec4 quantized = selectPaletteColor(color, threshold);
#else
  vec4 quantized = vec4(floor(color * (uLevelCount - 1.0) + threshold) / (uLevelCount - 1.0), 1.0);
#endif
  outColor = source.a > threshold ? vec4(quantized.rgb * quantized.a, quantized.a) : vec4(0.0);
}
