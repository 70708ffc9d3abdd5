// The layers below a custom filter, bottom row first.
uniform sampler2D uInput;

// Bilinear, premultiplied, with clamped edges. `pixel` has its origin at the top left.
vec4 sampleInput(vec2 pixel) {
  return textureLod(uInput, clamp(vec2(pixel.x, uScreenSize.y - pixel.y) / uScreenSize, 0.0, 1.0), 0.0);
}
