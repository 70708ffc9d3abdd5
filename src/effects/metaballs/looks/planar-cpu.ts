// The CPU references of flat.glsl, outline.glsl, contours.glsl and glow.glsl in shaders/metaballs/looks.
// `blendColors` is expensive, so each calls it only where the result is visible.
import { lerp, smoothstep } from '../../../util/scalar.ts';
import { blendOver, type CpuLookShader, compositeFill, getCoverage, getLineCoverage } from './fragment-cpu.ts';

export const shadeFlat: CpuLookShader = (out, context, _x, _y, distance) => {
  if (distance > -0.5) compositeFill(out, context.sampler.blendColors(), context, distance);
};

export const shadeOutline: CpuLookShader = (out, { look, sampler }, _x, _y, distance) => {
  const coverage = getLineCoverage(distance, look.lineWidth);
  if (coverage > 0) blendOver(out, sampler.blendColors(), coverage);
};

export const shadeContours: CpuLookShader = (out, { look: { lineWidth }, sampler }, _x, _y, distance) => {
  const { field, gradientX, gradientY } = sampler;
  const magnitude = Math.abs(field) + 1e-9;
  const line = 5 / Math.sqrt(magnitude);
  const spacing = (2 * magnitude) / line / Math.sqrt(gradientX * gradientX + gradientY * gradientY + 1e-30);
  const fade = (1 - smoothstep(4, 13, line)) * smoothstep(1, 3, spacing / (lineWidth + 1));
  const lineCoverage = getLineCoverage((line - Math.max(Math.round(line), 1)) * spacing, lineWidth) * fade;
  const coverage = lerp(0.16 * getCoverage(distance), 1, lineCoverage);
  if (coverage > 0) blendOver(out, sampler.blendColors(), coverage);
};

export const shadeGlow: CpuLookShader = (out, context, _x, _y, distance) => {
  const { field } = context.sampler;
  const color = context.sampler.blendColors();
  const outer = Math.min(field * field, 1);
  const inner = 1 / Math.max(field * field, 1);
  blendOver(out, color, outer * (0.3 + 0.42 * outer * outer * outer));
  const whiteness = 0.75 * inner * inner * inner + 0.12 * inner;
  for (let i = 0; i < 4; i++) color[i] = lerp(color[i], color[3], whiteness) * (0.62 + 0.38 * inner);
  compositeFill(out, color, context, distance);
};
