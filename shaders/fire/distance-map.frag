// One shape's term of the DistanceMap in src/effects/fire/shape-geometry.ts. The blend equation takes the maximum over all shapes.
#include ../lib/data-texture.glsl
#include ../lib/shapes.glsl

// In pixels.
uniform vec2 uTexelSize;
uniform float uBias;
uniform float uFalloff;
flat in int vShape;
flat in vec2 vCorner;
out vec4 outValue;

void main() {
  vec2 offset = (vCorner + gl_FragCoord.xy * uTexelSize) * vec2(1.0, -1.0);
  outValue = vec4(uBias - evaluateShapeSdf(vShape, fetchShapeHeader(vShape), offset).x / uFalloff);
}
