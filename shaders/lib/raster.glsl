// Bilinear sampling of a Raster (src/effects/common/raster.ts) at a frame pixel, with clamped edges. `transform` maps
// frame pixels to texture coordinates.
vec4 sampleRaster(sampler2D raster, vec4 transform, vec2 pixel) {
  // The y axis of a filtered texture wraps by mirroring, which equals clamping only between 0 and 1.
  return textureLod(raster, clamp(pixel * transform.xy + transform.zw, 0.0, 1.0), 0.0);
}
