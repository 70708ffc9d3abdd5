// Screens the glow over the backdrop in linear light, which approaches white without clipping.
#include ../lib/layer.glsl
#include ../lib/linear-light.glsl

uniform sampler2D uBackdrop;
// The output of bloom-encode.frag. Its padding keeps every sample inside the texture.
uniform sampler2D uInput;
uniform vec4 uInputTransform;

vec4 shade(vec2 pixel) {
  vec4 base = texelFetch(uBackdrop, ivec2(gl_FragCoord.xy), 0);
  vec4 glow = textureLod(uInput, pixel * uInputTransform.xy + uInputTransform.zw, 0.0);
  vec3 baseLight = toLinearLight(base.rgb);
  return vec4(fromLinearLight(baseLight + toLinearLight(glow.rgb) * (1.0 - baseLight)), base.a + glow.a * (1.0 - base.a));
}
