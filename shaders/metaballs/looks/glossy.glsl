// A translucent gel under a clear coat.
#include dielectric.glsl

vec4 shadeSurface(vec2 pixel, vec3 normal, float blur, vec4 color, float distance) {
  vec3 base = color.rgb / (color.a + 1e-6);
  vec3 albedo = base * base;
  float peak = max(albedo.r, max(albedo.g, albedo.b)) + 1e-6;
  vec3 hue = albedo / peak;
  // Unlit parts absorb the weaker channels and gain blue ambient light, so they saturate instead of turning grey.
  float diffuse = smoothstep(-0.1, 1.0, dot(normal, vec3(-0.36, 0.6, 0.71)));
  vec3 unlit = hue * hue * hue * (0.3 + 0.9 * diffuse) + vec3(0.0, 0.0, 0.04);
  vec3 body = peak * mix(unlit, hue * (1.3 - 0.3 * hue), diffuse * diffuse);
  // Transmitted light converges on the side opposite the softbox, and scattered light brightens the rim.
  float caustic = smoothstep(0.55, 1.05, dot(normal, vec3(0.5, -0.78, 0.38)));
  body = mix(body, albedo * (2.0 - albedo), caustic);
  body = mix(body, base, 0.7 * getFresnel(normal));
  float coat = min(getCoatReflection(normal, blur) + 0.08 * smoothstep(0.8, 1.0, diffuse), 1.0);
  return vec4(sqrt(min(mix(body, mix(base, vec3(1.0), coat), coat), 1.0)), 1.0) * color.a;
}
