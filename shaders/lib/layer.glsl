// The entry point of every layer's final pass. The including shader defines shade(), which maps a pixel centre (origin
// at the top left) to premultiplied sRGB. Defining NO_DITHER disables dithering. With PIXEL_OPERATIONS, the compositor
// prepends applyPixelOperations().
uniform vec2 uScreenSize;
uniform float uOpacity;
out vec4 outColor;

vec4 shade(vec2 pixel);

void main() {
  vec2 pixel = vec2(gl_FragCoord.x, uScreenSize.y - gl_FragCoord.y);
  outColor = shade(pixel) * uOpacity;
#ifdef PIXEL_OPERATIONS
  outColor = applyPixelOperations(outColor, pixel);
#endif
#ifndef NO_DITHER
  // R2 low-discrepancy dither. The amplitude is under half a level, so flat colours stay flat; the offset is equal in
  // all channels, so no channel exceeds alpha.
  outColor += (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.96 / 255.0);
#endif
}
