// Amplitude-modulated screening with round dots, whose area is the tone at each pixel. It is prepended to another
// layer's shader, so every name contains "Halftone".

// The grid's origin, and its x axis in cells per pixel.
uniform vec4 uHalftoneGrid;
uniform float uHalftoneSpacing;
uniform vec4 uHalftoneInk;
uniform vec4 uHalftoneBackground;

vec4 drawHalftoneDot(vec2 pixel, float tone, vec4 ink) {
  vec2 axis = uHalftoneGrid.zw;
  float centerDistance = length(fract(mat2(axis.x, -axis.y, axis.y, axis.x) * (pixel - uHalftoneGrid.xy)) - 0.5);
  // Dots touch at a tone of pi/4. Above it they overlap, and must grow faster to close the cell's corners at 1.
  float overlap = max(tone - 0.785, 0.0);
  float radius = (sqrt(tone / 3.14159265) + 2.9 * overlap * overlap) * uHalftoneSpacing;
  float toneSquared = tone * tone;
  float cornerBias = 0.5 * toneSquared * toneSquared * toneSquared * toneSquared;
  float coverage = clamp(radius - centerDistance * uHalftoneSpacing + 0.5 + cornerBias, 0.0, min(2.0 * radius, 1.0));
  return mix(uHalftoneBackground, ink, coverage);
}

vec4 applyInkHalftone(vec4 color, vec2 pixel) {
  vec3 luma = vec3(0.299, 0.587, 0.114) * mat3(color.rgb / (color.a + 1e-6), uHalftoneInk.rgb, uHalftoneBackground.rgb);
  // Transparent paper is assumed to contrast with the ink.
  float paperTone = uHalftoneBackground.a > 0.0 ? luma.z : float(luma.y < 0.5);
  float tone = clamp((luma.x - paperTone) / (luma.y - paperTone + 1e-4), 0.0, 1.0);
  return color.a * drawHalftoneDot(pixel, tone, uHalftoneInk);
}

// The ink is the purest colour that mixes with the background to give the input ("colour to alpha"). Dots are kept
// apart by limiting the tone to 0.7.
vec4 applyColorHalftone(vec4 color, vec2 pixel) {
  vec3 paper = uHalftoneBackground.rgb;
  vec3 difference = color.rgb / (color.a + 1e-6) - paper;
  vec3 tones = max(difference / (1.0001 - paper), -difference / (paper + 1e-4)) / 1.0001;
  float tone = max(max(tones.r, tones.g), max(tones.b, 0.0));
  return color.a * drawHalftoneDot(pixel, 0.7 * tone, vec4(clamp(paper + difference / (tone + 1e-4), 0.0, 1.0), 1.0));
}
