// The coverage of one mask shape; see src/render/mask.ts.
#include ../lib/data-texture.glsl
#include ../lib/shapes.glsl

uniform int uShapeIndex;
// In framebuffer pixels, with the origin at the bottom left.
uniform vec2 uCenter;
// The cosine and sine of a box's rotation, and its half size.
uniform vec4 uBox;
uniform float uFeather;
out vec4 outCoverage;

float getCoverage(float depth) {
  float ramp = clamp((depth + 0.5) / (uFeather + 1.0), 0.0, 1.0);
  return mix(ramp, smoothstep(0.0, 1.0, ramp), min(uFeather, 1.0));
}

void main() {
  vec2 offset = (gl_FragCoord.xy - uCenter) * vec2(1.0, -1.0);
  float depth = -evaluateShapeSdf(uShapeIndex, fetchShapeHeader(uShapeIndex), offset).x;
  vec2 boxDepth = uBox.zw - abs(mat2(uBox.x, -uBox.y, uBox.y, uBox.x) * offset);
  outCoverage = vec4(min(getCoverage(depth), getCoverage(boxDepth.x) * getCoverage(boxDepth.y)));
}
