// The formula of src/effects/plasma/formula.ts, with one colour channel per vector component.
#if CLASSIC
#define NO_DITHER
// Angles are indices into the sine table, rounded down.
#define TURN 255.0
#define toTurns(angle) (floor(angle) * (1.0 / TURN))
#else
#define TURN 1.0
#define toTurns(angle) (angle)
#endif
#include ../lib/layer.glsl
#include ../lib/turns.glsl
#include transform.glsl

uniform sampler2D uSineTable;
uniform vec3 uCoefficients;
// A column per channel, and a row for each of f, g and h: 0.25 turns for the cosine, 0 for the sine.
uniform mat3 uTermPhases;
// The angles t and -t.
uniform vec2 uAngles;
uniform float uGain;
uniform float uCellSize;
// Amplitude and frequency.
uniform vec2 uWarp;

vec4 shade(vec2 pixel) {
#if CELLS
  vec2 corner = floor(pixel / uCellSize) * uCellSize;
#else
  vec2 corner = pixel - 0.5;
#endif
  // The formula's x runs down the screen.
  vec2 point = transformPoint(corner).yx;
#if WARP
  point += uWarp.x * sinTurns(uWarp.y * point.yx + uAngles / TURN);
#endif
  point *= TURN / 6.283185307;

  float turns = toTurns(point.x + uAngles.x);
#if CLASSIC
  // An error here is multiplied by the coefficient and can change a table index, so this sine comes from the table.
  vec2 wave = texture(uSineTable, vec2(fract(turns + 0.5 / TURN))).xy;
#else
  vec2 wave = sinTurns(turns + vec2(0.0, 0.25));
#endif
  mat3 phases = transpose(uTermPhases);
  vec3 frequency = uCoefficients * mix(wave.xxx, wave.yyy, bvec3(phases[0]));
  vec3 termX = sinTurns(toTurns(frequency * point.x + uAngles.xyx) + phases[1]);
  vec3 termY = sinTurns(toTurns(frequency * point.y + uAngles.yxy) + phases[2]);
  vec3 levels = min(uGain * abs(termX + termY), 255.0);
#if CLASSIC
  levels = floor(levels);
#endif
  return vec4(levels * (1.0 / 255.0), 1.0);
}
