import { fract, lerp } from '../../../util/scalar.ts';
import { sampleEnvironment } from '../../common/environment-cpu.ts';
import type { CpuMaterial } from './surface-cpu.ts';

const tint = new Float64Array(3);
const radiance = new Float64Array(3);

/** The CPU reference of `shaders/metaballs/looks/chrome.glsl`. */
export const shadeChrome: CpuMaterial = (color, point, { environment, width, height, tintLut }) => {
  const x = (point.x - width / 2) / Math.min(width, height);
  const y = (point.y - height / 2) / Math.min(width, height);
  const rippleX = 0.17 * point.normalZ * Math.sin(5 * x + 9 * y + 2 * environment[1]);
  const rippleY = 0.17 * point.normalZ * Math.sin(8 * x - 4 * y + 2 * environment[0]);
  point.setNormal(point.normalX + rippleX, point.normalY + rippleY, point.normalZ);

  const alpha = color[3];
  const index = 127.5 + 127 * Math.sin(point.dotNormal(1.2, 1.8, 3.5) + 2 * x + environment[0]);
  for (let channel = 0, offset = 4 * Math.floor(index); channel < 3; channel++, offset++) {
    tint[channel] = lerp(tintLut[offset], tintLut[offset + 4], fract(index)) * (color[channel] / (alpha + 1e-6)) ** 2;
  }
  sampleEnvironment(radiance, environment, point.rayX, point.rayY, point.rayZ, point.blur);
  const ambient = 0.04 * (1 - Math.min(tint[0], tint[1], tint[2]));
  const peak = Math.max(tint[0], tint[1], tint[2]) + 1e-6;
  const directFraction = Math.min(0.12 * (radiance[1] + ambient), 1);
  for (let channel = 0; channel < 3; channel++) {
    const reflected = (radiance[channel] + ambient) * tint[channel] * lerp(tint[channel] / peak, 1, directFraction);
    color[channel] = Math.sqrt(Math.min((1.12 * reflected) / (0.55 + reflected), 1)) * alpha;
  }
};
