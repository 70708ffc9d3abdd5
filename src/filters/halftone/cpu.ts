import type { CpuEffect, CpuLayerRendererFactory } from '../../effects/common/cpu-effect.ts';
import { fetchTexel, shadePixels, toBackdropRaster } from '../../effects/common/raster-cpu.ts';
import { clamp, fract, lerp } from '../../util/scalar.ts';
import { getLuma } from '../common/luma.ts';
import { type HalftoneParams, type halftoneParams, schema } from './schema.ts';
import { getHalftoneScreen } from './screen.ts';

// The functions here mirror `shaders/filters/halftone.glsl`.

function getDotCoverage(tone: number, distance: number, spacing: number): number {
  const radius = Math.sqrt(tone / Math.PI) + 2.9 * Math.max(tone - 0.785, 0) ** 2;
  const pixelRadius = radius * spacing;
  return clamp(pixelRadius - distance * spacing + 0.5 + 0.5 * tone ** 8, 0, Math.min(2 * pixelRadius, 1));
}

const createHalftoneRenderer: CpuLayerRendererFactory<HalftoneParams> = () => (frame, pixels, rows, backdrop) => {
  const input = toBackdropRaster(backdrop, frame);
  const { origin, axis, spacing, ink, background } = getHalftoneScreen(frame);
  const paperLuma = getLuma(background);
  shadePixels(pixels, frame.width, rows, (color, pixelX, pixelY) => {
    fetchTexel(color, input, pixelX, pixelY);
    const [x, y, alpha] = [pixelX - origin[0], pixelY - origin[1], color[3]];
    const distance = Math.hypot(fract(axis[0] * x + axis[1] * y) - 0.5, fract(axis[0] * y - axis[1] * x) - 0.5);
    for (let channel = 0; channel < 3; channel++) color[channel] /= alpha + 1e-6;
    let tone = 0;
    if (ink) {
      const paperTone = background[3] > 0 ? paperLuma : Number(getLuma(ink) < 0.5);
      tone = clamp((getLuma(color) - paperTone) / (getLuma(ink) - paperTone + 1e-4), 0, 1);
      color.set(ink);
    } else {
      for (let channel = 0; channel < 3; channel++) {
        const difference = (color[channel] - background[channel]) / 1.0001;
        tone = Math.max(tone, difference / (1.0001 - background[channel]), -difference / (background[channel] + 1e-4));
      }
      for (let channel = 0; channel < 3; channel++) {
        color[channel] = clamp(background[channel] + (color[channel] - background[channel]) / (tone + 1e-4), 0, 1);
      }
      color[3] = 1;
      tone *= 0.7;
    }
    const coverage = getDotCoverage(tone, distance, spacing);
    for (let channel = 0; channel < 4; channel++) {
      color[channel] = alpha * lerp(background[channel], color[channel], coverage);
    }
  });
};

export const cpuEffect: CpuEffect<typeof halftoneParams> = { schema, getRendererFactory: () => createHalftoneRenderer };
