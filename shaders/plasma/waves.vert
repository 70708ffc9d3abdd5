// Tiled cubic reconstruction from linear varyings (the dual Taylor expansion; lib/quadratic.glsl is one order lower).
// With barycentric weights λᵢ, gradient gᵢ, Hessian Hᵢ and dᵢ = p − pᵢ at the corners,
//   f(p) = Σ λᵢ·(fᵢ + ⅔·gᵢ·dᵢ + ⅙·dᵢᵀHᵢdᵢ) and ∇f(p) = Σ λᵢ·(gᵢ + ½·Hᵢdᵢ)
// are exact for cubics. Each vertex outputs the coefficients of its term as a polynomial in p.
#include grid.glsl
#include waves.glsl

out vec3 vWaves;
out vec3 vHessian;

void main() {
  vec2 pixel = emitGridVertex();
  vec3 sum = sampleWaves(pixel);
  vHessian = vec3(sampleWaves(pixel + vec2(1, 0)).yz, sampleWaves(pixel + vec2(0, 1)).z) - sum.yzz;
  // Relative to the centre, for precision.
  pixel -= 0.5 * uScreenSize;
  vHessian *= 0.5;
  vec2 gradientChange = vHessian.xy * pixel.x + vHessian.yz * pixel.y;
  vWaves = vec3(sum.x - dot(2.0 * sum.yz - gradientChange, pixel) / 3.0, sum.yz - gradientChange);
}
