// A gel that blends into a metal, in the environment that chrome metaballs reflect. Colours are linear, with gamma 2.
#include ../lib/environment.glsl

uniform float uMetal;
uniform float uGlow;

// `normal` and `ray` are in view space. `blur` is the change of the reflected direction across a pixel, in radians.
vec3 shadeSurface(vec3 albedo, vec3 normal, vec3 ray, float visibility, float blur) {
  float facing = max(-dot(normal, ray), 0.0);
  float fresnel = (1.0 - facing) * (1.0 - facing);
  fresnel *= fresnel;
  float diffuse = smoothstep(-0.55, 1.0, dot(normal, vec3(-0.48, -0.64, -0.6)));
  // Shadows saturate the colour, and transmitted light brightens the side opposite the light.
  vec3 shadow = albedo * sqrt(albedo);
  float transmission = smoothstep(0.45, 1.05, dot(normal, vec3(0.5, 0.82, -0.28)));
  vec3 color = visibility * (mix(0.2 * shadow, albedo, diffuse * diffuse) + 0.7 * transmission * shadow) + 0.06 * shadow;
  color = mix(color, mix(0.5 * shadow, albedo + 0.22 * sqrt(albedo) * facing * facing, facing * facing * visibility), uGlow);

  // The environment has y up and z toward the viewer.
  vec3 reflected = reflect(ray, normal) * vec3(1.0, -1.0, -1.0);
  float rim = max(dot(normal.xy, vec2(0.9, -0.44)), 0.0);
  float highlight = 0.06 * sampleSoftbox(reflected, blur) + fresnel * (0.2 + rim * rim);
  color += highlight * visibility * (0.5 + 0.5 * sqrt(albedo));
#if METAL
  vec3 radiance = sampleEnvironment(reflected, blur) * visibility + 0.03 * albedo;
  radiance *= mix(albedo, vec3(1.0), fresnel) * mix(albedo, vec3(1.0), radiance / (1.0 + radiance));
  color = mix(color, 1.12 * radiance / (0.55 + radiance), uMetal);
#endif
  return sqrt(min(color, 1.0));
}
