// One quad per shape, covering its bounds and its falloff.
#include ../lib/data-texture.glsl
#include quad.glsl

uniform sampler2D uBoxes;
uniform vec4 uRect;
uniform float uFalloff;
flat out int vShape;
// From the shape's centre to the map's corner. An interpolated offset would inherit the snapping of the vertices.
flat out vec2 vCorner;

void main() {
  vShape = gl_VertexID / 6;
  vec4 box = fetchElement(uBoxes, vShape);
  vec2 pixel = clamp(box.xy + getQuadCorner() * (box.zw + 1.5 * uFalloff), uRect.xy, uRect.zw);
  vCorner = uRect.xy - box.xy;
  gl_Position = vec4((pixel - uRect.xy) / (uRect.zw - uRect.xy) * 2.0 - 1.0, 0.0, 1.0);
}
