// Converts a source's straight sRGB colour to premultiplied linear light with gamma 2.
vec4 decodeColor(vec4 color) {
#if IS_TRANSLUCENT
  return vec4(color.rgb * color.rgb * color.a, color.a);
#else
  return vec4(color.rgb * color.rgb, 1.0);
#endif
}
