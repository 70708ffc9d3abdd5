import { lerp, smoothstep } from '../../../util/scalar.ts';
import type { CpuMaterial } from './surface-cpu.ts';

const AMBIENT_LIGHT = [0, 0, 0.04];

/** The CPU reference of `shaders/metaballs/looks/glossy.glsl`. */
export const shadeGlossy: CpuMaterial = (color, point) => {
  const alpha = color[3];
  const peak = (Math.max(color[0], color[1], color[2]) / (alpha + 1e-6)) ** 2 + 1e-6;
  const diffuse = smoothstep(-0.1, 1, point.dotNormal(-0.36, 0.6, 0.71));
  const caustic = smoothstep(0.55, 1.05, point.dotNormal(0.5, -0.78, 0.38));
  const scattering = 0.7 * point.getFresnel();
  const coat = Math.min(point.getCoatReflection() + 0.08 * smoothstep(0.8, 1, diffuse), 1);
  for (let channel = 0; channel < 3; channel++) {
    const base = color[channel] / (alpha + 1e-6);
    const albedo = base * base;
    const hue = albedo / peak;
    const unlit = hue * hue * hue * (0.3 + 0.9 * diffuse) + AMBIENT_LIGHT[channel];
    const lit = peak * lerp(unlit, hue * (1.3 - 0.3 * hue), diffuse * diffuse);
    const body = lerp(lerp(lit, albedo * (2 - albedo), caustic), base, scattering);
    color[channel] = Math.sqrt(Math.min(lerp(body, lerp(base, 1, coat), coat), 1)) * alpha;
  }
};
