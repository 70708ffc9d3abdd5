// Scrolling value noise, in field units. src/effects/fire/noise.ts defines the layout of the uniforms.
#include ../lib/hash.glsl

uniform vec4 uNoiseScales[3];
uniform ivec4 uNoiseLattices[3];
uniform vec4 uToField;
uniform float uWind;

vec4 hashToBytes(uint key) {
  return vec4(ivec4(hash(key)) >> ivec4(0, 8, 16, 24) & 255);
}

// `rowKeys` are those of three consecutive lattice rows. Each column has its own vertical offset; without it, all flames
// would pulse together as a row scrolls by.
vec4 sampleLatticeColumn(uvec3 rowKeys, int column, float y) {
  y += float(column * 5 & 7) * 0.125;
  uvec2 keys = uint(column) + (y < 1.0 ? rowKeys.xy : rowKeys.yz);
  return mix(hashToBytes(keys.x), hashToBytes(keys.y), smoothstep(0.0, 1.0, fract(y)));
}

// Returns four independent values from -1 to 1. The lattice is sheared by the wind, as the flames are.
vec4 sampleNoise(int octave, vec2 position) {
  vec4 scales = uNoiseScales[octave];
  ivec4 lattice = uNoiseLattices[octave];
  position = vec2(position.x - uWind * position.y, position.y) * scales.xy + vec2(0.0, scales.z);
  ivec2 cell = ivec2(floor(position));
  position = fract(position);
  // A modulo by the period, without an integer division.
  ivec3 rows = cell.y + lattice.y + ivec3(0, 1, 2);
  rows -= lattice.z * ivec3(floor((vec3(rows) + 0.5) * scales.w));
  uvec3 rowKeys = uint(lattice.x) + 0x9e3779b9u * uvec3(rows);
  vec4 left = sampleLatticeColumn(rowKeys, cell.x, position.y), right = sampleLatticeColumn(rowKeys, cell.x + 1, position.y);
  return mix(left, right, smoothstep(0.0, 1.0, position.x)) * (1.0 / 127.5) - 1.0;
}

vec2 getFieldPosition() {
  return gl_FragCoord.xy * uToField.xy + uToField.zw;
}
