import { lerp, smoothstep } from '../../util/scalar.ts';
import type { EnvironmentPhases } from '../common/environment.ts';
import { sampleEnvironment, sampleSoftbox } from '../common/environment-cpu.ts';
import type { BlobsParams } from './schema.ts';

/** The inputs of `shadeSurface`. Directions are in view space. */
export interface SurfacePoint {
  readonly albedo: number[];
  readonly normal: number[];
  readonly ray: number[];
  visibility: number;
  blur: number;
}

const radiance = new Float64Array(3);

/** Writes the sRGB colour of `surface` to `color`, as in `shaders/blobs/shading.glsl`. */
export function shadeSurface(
  color: number[],
  { albedo, normal, ray, visibility, blur }: SurfacePoint,
  { metal, glow }: BlobsParams,
  environment: EnvironmentPhases,
): void {
  const cosine = normal[0] * ray[0] + normal[1] * ray[1] + normal[2] * ray[2];
  const facing = Math.max(-cosine, 0);
  const fresnel = ((1 - facing) ** 2) ** 2;
  const diffuse = smoothstep(-0.55, 1, -0.48 * normal[0] - 0.64 * normal[1] - 0.6 * normal[2]);
  const transmission = smoothstep(0.45, 1.05, 0.5 * normal[0] + 0.82 * normal[1] - 0.28 * normal[2]);

  const x = ray[0] - 2 * cosine * normal[0];
  const y = 2 * cosine * normal[1] - ray[1];
  const z = 2 * cosine * normal[2] - ray[2];
  const rim = Math.max(0.9 * normal[0] - 0.44 * normal[1], 0);
  const highlight = 0.06 * sampleSoftbox(x, y, z, blur) + fresnel * (0.2 + rim * rim);
  if (metal > 0) sampleEnvironment(radiance, environment, x, y, z, blur);

  for (let channel = 0; channel < 3; channel++) {
    const base = albedo[channel];
    const root = Math.sqrt(base);
    const shadow = base * root;
    const lit =
      visibility * (lerp(0.2 * shadow, base, diffuse * diffuse) + 0.7 * transmission * shadow) + 0.06 * shadow;
    const emissive = lerp(0.5 * shadow, base + 0.22 * root * facing * facing, facing * facing * visibility);
    let value = lerp(lit, emissive, glow) + highlight * visibility * (0.5 + 0.5 * root);
    if (metal > 0) {
      let reflected = radiance[channel] * visibility + 0.03 * base;
      reflected *= lerp(base, 1, fresnel) * lerp(base, 1, reflected / (1 + reflected));
      value = lerp(value, (1.12 * reflected) / (0.55 + reflected), metal);
    }
    color[channel] = Math.sqrt(Math.min(value, 1));
  }
}
