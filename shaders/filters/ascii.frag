// Draws the glyph whose ink density matches each cell's tone.
#define NO_DITHER
#include ../lib/layer.glsl

uniform sampler2D uCells;
uniform sampler2D uAtlas;
uniform vec2 uCellSize;
uniform float uGlyphCount;
uniform vec4 uInk;
// 1 to use uInk, and 0 to take the ink's colour from the cell.
uniform float uInkWeight;
uniform vec4 uBackground;
// The input brightness that gets no glyph: 0 or 1.
uniform float uPaperTone;

vec4 shade(vec2 pixel) {
  vec2 cell = floor(pixel / uCellSize);
  vec4 source = texelFetch(uCells, ivec2(cell), 0);
  float value = max(source.r, max(source.g, source.b));
  float tone = abs(uPaperTone * source.a - 0.5 * (value + dot(source.rgb, vec3(0.299, 0.587, 0.114))));
  float glyph = min(floor(tone * uGlyphCount + 0.3), uGlyphCount - 1.0);
  float coverage = texelFetch(uAtlas, ivec2(pixel + (vec2(glyph, 0.0) - cell) * uCellSize), 0).r;
  // The glyph already encodes the tone, so ink is brightened on dark paper and darkened on light paper.
  float gain = mix(mix(1.0, value, 0.35) / (value + 1e-4), 0.8 / (source.a + 1e-4), uPaperTone);
  return mix(source.a * uBackground, mix(vec4(gain * source.rgb, 1.0), uInk, uInkWeight), coverage);
}
