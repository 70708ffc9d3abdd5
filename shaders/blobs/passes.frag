// The four passes of adaptive undersampling, in one program, since compiling the ray marcher dominates the first frame.
//   PASS_TILES     traces one cone per tile, and writes the depth range in which the tile's rays can hit a surface.
//   PASS_CORNERS   traces a ray at each corner of a cell of a few pixels, and writes its colour and hit depth.
//   PASS_CELLS     marks each cell as smooth, or writes its depth range (classify-cell.glsl).
//   PASS_PIXELS    interpolates the corner colours in smooth cells, and traces a ray for every other pixel.
// The texel of a tile or a cell, a region, is (near depth, far depth, is smooth). Depths are z in view space,
// normalized to the bounds of the surface.
#define PASS_TILES 0
#define PASS_CORNERS 1
#define PASS_CELLS 2
#define PASS_PIXELS 3
#define RECORD_MARCH_STEPS
#include ../lib/layer.glsl
#include march.glsl
#include spheres.glsl
#if SPLIT_FIELD
#include split-field.glsl
#else
#include direct-field.glsl
#endif
#include surface.glsl

uniform int uPass;
// The distance between two fragments of this pass, and the radius of their cones, in the frame's pixels.
uniform float uSampleSpacing;
uniform float uConeRadius;
uniform vec2 uFrameCenter;
// The tiles; in PASS_PIXELS, the cells.
uniform sampler2D uRegions;
uniform float uRegionSize;
uniform sampler2D uCorners;
// The view-space z of depth 0, and the distance from there to depth 1.
uniform vec2 uDepthBounds;

#include classify-cell.glsl

// The range of `t` in which the cone is near a surface.
vec2 coneRange = vec2(1e9, 0.0);
// The first `t` at which the ray is within a pixel of a surface: negated unless it ends there, and 0 if there is none.
float firstHit = 0.0;

void recordMarchStep(float t, FieldSample fieldSample, StepEstimate estimate, bool hasConverged) {
  float pixelWidth = uPixelSize * t, radius = uConeRadius * pixelWidth;
  // A sphere much smaller than the cone has a negligible field on its axis.
  bool isNearCenter = fieldSample.minDistanceSquared < 1.5 * radius * radius;
  if (isNearCenter || estimate.penetration > -radius) {
    float exit = t + (isNearCenter ? 1.5 * radius : estimate.stepToMinimum + 0.5 * radius) + 0.3 * estimate.maxStep;
    coneRange = vec2(min(coneRange.x, isNearCenter ? t - 1.5 * radius : t), max(coneRange.y, exit));
  }
  if (firstHit == 0.0 && isNearCenter) firstHit = 1.5 * radius - t;
  if (firstHit == 0.0 && hasConverged && estimate.penetration > -pixelWidth) firstHit = estimate.penetration > pixelWidth ? t : -t;
}

vec4 shade(vec2 pixel) {
  if (uPass != PASS_PIXELS) pixel = (gl_FragCoord.xy - (uPass == PASS_CORNERS ? 0.5 : 0.0)) * uSampleSpacing;
  vec2 regionCoord = pixel / uRegionSize;
  vec4 region = texelFetch(uRegions, min(ivec2(regionCoord), textureSize(uRegions, 0) - 1), 0);
  if (uPass == PASS_CELLS) return classifyCell(region);
  if (uPass == PASS_TILES) region = vec4(0.0, 1.0, 0.0, 0.0);
  if (region.z > 0.5) return vec4(textureLod(uCorners, (regionCoord + 0.5) / vec2(textureSize(uCorners, 0)), 0.0).rgb, 1.0);
  if (region.x >= region.y) return uPass == PASS_PIXELS ? uBackground : vec4(1.0, 0.0, 0.0, 0.0);

  vec3 ray = getRayDirection(pixel - uFrameCenter);
  float cosine = dot(ray, uRotation[2]);
  vec2 bounds = intersectBounds(ray), range = (uDepthBounds.x + region.xy * uDepthBounds.y) / cosine;
  vec4 color = traceRay(ray, vec2(max(range.x, bounds.x), min(range.y, bounds.y)));
  if (uPass == PASS_PIXELS) return color;

  vec3 depths = (vec3(coneRange, abs(firstHit)) * cosine - uDepthBounds.x) / uDepthBounds.y;
  // An occluded ray gives no far depth. The constants round outward.
  if (uPass == PASS_TILES) return vec4(depths.x - 0.004, firstHit == 0.0 ? depths.y + 0.004 : 1.0, 0.0, 0.0);
  if (firstHit == 0.0) return vec4(coneRange.y > 0.0 ? depths.y + 0.004 : 1.0, 0.0, 0.0, 0.0);
  return vec4(color.rgb, encodeHitDepth(depths.z, firstHit > 0.0));
}
