// The CPU reference of shaders/metaballs/looks/glass.glsl.
import type { Rgba } from '../../../color/css.ts';
import { clamp, fract, lerp, smoothstep } from '../../../util/scalar.ts';
import { blendOver, type ShadingContext } from './fragment-cpu.ts';
import type { CpuMaterial, SurfacePoint } from './surface-cpu.ts';

const CHANNEL_WAVELENGTHS = [0.1, 0.5, 0.9];
const RIM_COLOR: Rgba = [0, 0.03, 0.1, 1];
const WHITE: Rgba = [1, 1, 1, 1];

const tint = new Float64Array(4);
const weightSums = new Float64Array(4);

/** One channel at (x, y), in pixels from the top left, with bilinear filtering and clamped edges. */
function sampleBackdrop(
  backdrop: Uint8ClampedArray,
  { width, height }: ShadingContext,
  x: number,
  y: number,
  channel: number,
): number {
  const column = clamp(x - 0.5, 0, width - 1);
  const row = clamp(y - 0.5, 0, height - 1);
  const topLeft = 4 * (Math.floor(row) * width + Math.floor(column)) + channel;
  const bottomLeft = topLeft + (row < height - 1 ? 4 * width : 0);
  const step = column < width - 1 ? 4 : 0;
  const top = lerp(backdrop[topLeft], backdrop[topLeft + step], fract(column));
  const bottom = lerp(backdrop[bottomLeft], backdrop[bottomLeft + step], fract(column));
  return lerp(top, bottom, fract(row)) / 255;
}

function sampleRefraction(out: Float64Array, point: SurfacePoint, context: ShadingContext): void {
  const { look, backdrop } = context;
  const offsetScale = -look.refraction * (0.25 + 5 * (1 - point.normalZ) ** 2);
  const noise = fract(52.98292 * fract(0.0671106 * Math.floor(point.x) + 0.0058372 * Math.floor(point.y)));
  out.fill(0);
  weightSums.fill(1e-6);
  for (let tap = 0; backdrop && tap < look.tapCount; tap++) {
    const wavelength = (tap + 0.5) / look.tapCount;
    const scale = offsetScale * (1 + look.dispersion * (wavelength - 0.5));
    const angle = 2.4 * tap + 6.2832 * noise;
    const radius = look.frostRadius * Math.sqrt(fract(0.7549 * tap + 0.4));
    const x = point.x + scale * point.normalX + (radius && radius * Math.cos(angle));
    const y = point.y - scale * point.normalY - (radius && radius * Math.sin(angle));
    for (let channel = 0; channel < 4; channel++) {
      const weight = channel < 3 ? 1 - 1.6 * Math.abs(wavelength - CHANNEL_WAVELENGTHS[channel]) : 1;
      if (weight <= 0) continue;
      out[channel] += weight * sampleBackdrop(backdrop, context, x, y, channel);
      weightSums[channel] += weight;
    }
  }
  const alpha = out[3] / weightSums[3];
  for (let channel = 0; channel < 4; channel++) out[channel] = Math.min(out[channel] / weightSums[channel], alpha);
  blendOver(out, look.background, 1);
}

export const shadeGlass: CpuMaterial = (color, point, context) => {
  const minChannel = Math.min(color[0], color[1], color[2]);
  for (let channel = 0; channel < 4; channel++) tint[channel] = color[channel] - minChannel;
  sampleRefraction(color, point, context);
  blendOver(color, tint, 0.75 - 0.3 * point.normalZ);

  const fresnel = point.getFresnel();
  const side = point.dotNormal(0.55, -0.83, 0);
  const caustic = smoothstep(0.2, 1, side);
  const gain = 0.2 + caustic - 1.2 * fresnel * (1 - caustic);
  for (let channel = 0; channel < 3; channel++) color[channel] *= 1 + (color[3] - color[channel]) * gain;
  blendOver(color, RIM_COLOR, (1 - 0.6 * color[3]) * (0.7 * fresnel + 0.2 * smoothstep(-0.2, 1, -side)));

  const rimLight =
    (0.2 + 0.7 * side * side) * (1 - smoothstep(0, context.look.normalLevels[0].cellSize, point.edgeDistance));
  blendOver(color, WHITE, Math.min(point.getCoatReflection() + rimLight + 0.1 * caustic * caustic + 0.02, 1));
};
