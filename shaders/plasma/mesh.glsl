// The colour field of src/effects/plasma/mesh.ts.
#include ../lib/turns.glsl
#include transform.glsl

uniform vec4 uWarpTerms[4];
uniform int uPointCount;
uniform vec4 uPoints[16];
uniform vec4 uColors[16];
uniform float uSoftening;

// Converts the weighted sums of `uColors`, and in `total` of 1 and `uPoints.w`, to premultiplied sRGB.
vec4 resolveColor(vec4 sum, vec2 total, float light) {
  float alpha = sum.a / total.x;
  float hue = sum.z / sum.y;
  float hueVariance = total.y / sum.y - hue * hue;
  sum /= sum.a;
  // A mix of distant hues is lighter, as a sum of lights is, and has less chroma, to stay near the sRGB gamut.
  float chroma = sqrt(sum.y) / (1.0 + 0.15 * hueVariance);
  float lightness = sum.x * (1.0 + (light + 0.6 * chroma * hueVariance) * (1.0 - sum.x));
  vec3 lms = lightness + mat2x3(0.3963, -0.1056, -0.0895, 0.2158, -0.0639, -1.2915) * chroma * sinTurns(hue / 6.2831853 + vec2(0.25, 0.0));
  vec3 linear = lms * lms * lms * mat3(4.0767, -3.3077, 0.231, -1.2684, 2.6097, -0.3413, -0.0042, -0.7034, 1.7076);
  // A hard clamp would show the gamut's boundary as a crease. The knee is 0 for an unmixed colour.
  float knee = pow(sum.x + 1e-6, 6.0) * chroma * abs(0.4 * hueVariance + abs(light));
  linear = abs(0.5 + 0.5 * (sqrt(linear * linear + knee) - sqrt((linear - 1.0) * (linear - 1.0) + knee)));
  return alpha * vec4(min(12.92 * linear, max(1.055 * pow(linear + 1e-9, vec3(1.0 / 2.4)) - 0.055, 0.04)), 1.0);
}

vec2 applyShear(vec4 term, vec2 point) {
  return point + term.w * vec2(-term.y, term.x) * sinTurns(dot(term.xy, point) + term.z);
}

// Returns the fold coordinate. `colors` holds the mean and half the difference of the colours of the fold's two sides.
float sampleMesh(vec2 pixel, out mat2x4 colors) {
  vec2 point = applyShear(uWarpTerms[2], applyShear(uWarpTerms[1], applyShear(uWarpTerms[0], transformPoint(pixel))));
  vec4 term = uWarpTerms[3];
  vec2 shear = term.w * vec2(-term.y, term.x);
  float wave = sinTurns(dot(term.xy, point) + term.z);
  float light = 1.6 * term.w * pow(1.001 - wave * wave, 4.0);
  // The two sides are mixed in sRGB, so they differ only where the fold is too narrow to show grey.
  float sharpness = 0.5 + 0.5 * sinTurns(0.7 * (term.x * point.y - term.y * point.x) + uWarpTerms[0].z);
  shear *= sharpness * sharpness * sharpness;
  mat2x4 sums = mat2x4(0.0);
  mat2 totals = mat2(0.0);
  for (int i = 0; i < uPointCount; i++) {
    vec4 colorPoint = uPoints[i];
    vec4 offsets = vec4(shear, -shear) + (point - colorPoint.xy).xyxy;
    offsets *= offsets;
    vec2 weights = colorPoint.z / (offsets.xz + offsets.yw + uSoftening);
    weights *= sqrt(weights * sqrt(weights));
    sums += outerProduct(uColors[i], weights);
    totals += outerProduct(vec2(1.0, colorPoint.w), weights);
  }
  colors = mat2x4(resolveColor(sums[0], totals[0], light), resolveColor(sums[1], totals[1], -light)) * mat2(0.5, 0.5, 0.5, -0.5);
  return wave * exp(1.5 + 3.0 * sharpness);
}
