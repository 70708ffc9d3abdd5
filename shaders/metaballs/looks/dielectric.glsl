// The lighting that glossy.glsl and glass.glsl share.
#include ../../lib/softbox.glsl

// Schlick's approximation, with a cube for a wider rim. It is about 1 at the steepest normal.
float getFresnel(vec3 normal) {
  float grazing = 1.25 - 1.25 * normal.z;
  return grazing * grazing * grazing;
}

// The reflections in a clear coat, from 0 to about 1: the softbox, and a ring light that is brightest toward it and
// opposite it. Straight strokes never face the softbox, so the ring gives them their highlight.
float getCoatReflection(vec3 normal, float blur) {
  float ring = smoothstep(0.5, 0.72, normal.z) * (1.0 - smoothstep(0.72, 0.73 + 0.5 * blur, normal.z));
  float side = dot(normal.xy, vec2(-0.8, 0.6));
  return (0.07 + 0.2 * min(blur, 0.25)) * sampleSoftbox(reflectViewRay(normal), blur) + ring * side * side * (0.6 + 0.55 * side) / (1.0 + blur);
}
