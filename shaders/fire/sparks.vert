// One quad per spark, aligned with its streak. src/effects/fire/sparks.ts defines the layout of uSparks.
#include ../lib/data-texture.glsl
#include quad.glsl

uniform sampler2D uSparks;
uniform vec2 uScreenSize;
// The position relative to the streak's centre and axis, and the streak's half length, in units of the spark's radius.
out vec3 vStreak;
out vec3 vColor;

void main() {
  int index = gl_VertexID / 6 * 2;
  vec4 ends = fetchElement(uSparks, index), appearance = fetchElement(uSparks, index + 1);
  vec2 axis = ends.xy - ends.zw;
  float halfLength = 0.5 * length(axis) / appearance.w;
  vStreak = vec3(getQuadCorner() * vec2(halfLength + 4.0, 4.0), halfLength);
  vColor = appearance.rgb;
  axis = normalize(axis) * appearance.w;
  vec2 pixel = 0.5 * (ends.xy + ends.zw) + mat2(axis, -axis.y, axis.x) * vStreak.xy;
  gl_Position = vec4(pixel / uScreenSize * 2.0 - 1.0, 0.0, 1.0);
}
