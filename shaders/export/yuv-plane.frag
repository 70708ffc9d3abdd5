// One plane of an I420 or I420A video frame, top row first, with four consecutive samples in each texel.
uniform sampler2D uImage;
uniform vec2 uImageSize;
// Premultiplied.
uniform vec4 uBackground;
// The image pixels per sample along each axis: 1 for luma and alpha, 2 for chroma.
uniform float uSubsampling;
// A sample is dot(straight RGBA, uWeights) + uOffset.
uniform vec4 uWeights;
uniform float uOffset;
out vec4 outSamples;

// At a corner shared by four pixels, linear filtering gives their mean.
vec4 sampleOverBackground(vec2 position) {
  vec4 color = texture(uImage, position / uImageSize);
  return color + (1.0 - color.a) * uBackground;
}

float computeSample(float column) {
  vec2 position = vec2(uSubsampling * column, uImageSize.y - uSubsampling * gl_FragCoord.y);
  vec4 color = sampleOverBackground(position);
#if HAS_ALPHA
  // Transparent pixels take their neighbours' colour. Black would leak into the edge through chroma interpolation.
  vec2 diagonal = vec2(1.5, -1.5);
  vec4 neighborhood = sampleOverBackground(position + diagonal) + sampleOverBackground(position - diagonal) +
    sampleOverBackground(position + 1.5) + sampleOverBackground(position - 1.5);
  vec4 dilated = color + 0.001 * neighborhood;
  color.rgb = min(dilated.rgb / max(dilated.a, 1e-9), 1.0);
#endif
  return dot(color, uWeights) + uOffset;
}

void main() {
  float center = 4.0 * gl_FragCoord.x;
  outSamples = vec4(
    computeSample(center - 1.5),
    computeSample(center - 0.5),
    computeSample(center + 0.5),
    computeSample(center + 1.5)
  ) * (1.0 / 255.0);
}
