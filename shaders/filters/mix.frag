#include ../lib/raster.glsl

uniform sampler2D uBase;
// From frame pixels to texels of uBase.
uniform vec4 uGridTransform;
uniform sampler2D uInput;
uniform vec4 uInputTransform;
uniform float uWeight;
out vec4 outColor;

void main() {
  vec2 pixel = (gl_FragCoord.xy - uGridTransform.zw) / uGridTransform.xy;
  outColor = mix(texelFetch(uBase, ivec2(gl_FragCoord.xy), 0), sampleRaster(uInput, uInputTransform, pixel), uWeight);
}
