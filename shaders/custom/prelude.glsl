// The declarations that precede a shader given to defineEffect(). Its parameters and phases are declared after them.
#include ../lib/layer.glsl

uniform float uTime;
uniform uint uSeed;
// The pointer's pixel, and its strength from 0 (absent) to 1.
uniform vec3 uPointer;
