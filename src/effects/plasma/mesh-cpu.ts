import { convertOklabToLrgb } from 'culori/fn';
import { type CpuLayerRendererFactory, getDitherOffset } from '../common/cpu-effect.ts';
import { getFoldSharpness, getFoldSide, getMeshUniforms, type MeshUniforms, shearPoint, warpPoint } from './mesh.ts';
import type { PlasmaParams } from './schema.ts';
import { transformPoint } from './transform.ts';

/** Clamps a linear channel to [0, 1] with a soft `knee`, and applies the sRGB transfer function. */
function encodeSrgb(channel: number, knee: number): number {
  const linear = 0.5 + 0.5 * (Math.sqrt(channel ** 2 + knee) - Math.sqrt((channel - 1) ** 2 + knee));
  return linear < 0.0031 ? 12.92 * linear : 1.055 * Math.exp(Math.log(linear) / 2.4) - 0.055;
}

/** Adds `fraction` of the premultiplied colour at `point` to `color`. See `shaders/plasma/mesh.glsl`. */
function addInterpolatedColor(
  color: Float64Array,
  { uPoints, uColors, uSoftening }: MeshUniforms,
  point: readonly number[],
  light: number,
  fraction: number,
): void {
  let weightSum = 0;
  let lightnessSum = 0;
  let chromaSquaredSum = 0;
  let hueSum = 0;
  let hueSquaredSum = 0;
  let alphaSum = 0;
  for (let offset = 0; offset < uPoints.length; offset += 4) {
    const dx = point[0] - uPoints[offset];
    const dy = point[1] - uPoints[offset + 1];
    const base = uPoints[offset + 2] / (dx * dx + dy * dy + uSoftening);
    const weight = base * Math.sqrt(base * Math.sqrt(base));
    weightSum += weight;
    lightnessSum += weight * uColors[offset];
    chromaSquaredSum += weight * uColors[offset + 1];
    hueSum += weight * uColors[offset + 2];
    hueSquaredSum += weight * uPoints[offset + 3];
    alphaSum += weight * uColors[offset + 3];
  }
  const hue = hueSum / chromaSquaredSum;
  const hueVariance = hueSquaredSum / chromaSquaredSum - hue * hue;
  const chroma = Math.sqrt(chromaSquaredSum / alphaSum) / (1 + 0.15 * hueVariance);
  const lightness = lightnessSum / alphaSum;
  const { r, g, b } = convertOklabToLrgb({
    l: lightness * (1 + (light + 0.6 * chroma * hueVariance) * (1 - lightness)),
    a: chroma * Math.cos(hue),
    b: chroma * Math.sin(hue),
  });
  const knee = (lightness * lightness * lightness) ** 2 * chroma * Math.abs(0.4 * hueVariance + Math.abs(light));
  const alpha = (fraction * alphaSum) / weightSum;
  color[0] += alpha * encodeSrgb(r, knee);
  color[1] += alpha * encodeSrgb(g, knee);
  color[2] += alpha * encodeSrgb(b, knee);
  color[3] += alpha;
}

export const createMeshRenderer: CpuLayerRendererFactory<PlasmaParams> = () => (frame, pixels, rows) => {
  const uniforms = getMeshUniforms(frame);
  const terms = uniforms.uWarpTerms;
  const point = [0.5, 0.5];
  const color = new Float64Array(4);
  for (let row = rows.first, offset = 0; row < frame.height; row += rows.step) {
    for (let column = 0; column < frame.width; column++, offset += 4) {
      transformPoint(point, uniforms, column + 0.5, row + 0.5);
      const wave = warpPoint(point, terms);
      const sharpness = getFoldSharpness(point, terms);
      const side = getFoldSide(wave, sharpness);
      const light = 1.6 * terms[15] * ((1.001 - wave * wave) ** 2) ** 2;
      color.fill(0);
      shearPoint(point, terms, 12, sharpness ** 3);
      addInterpolatedColor(color, uniforms, point, light, 0.5 + 0.5 * side);
      shearPoint(point, terms, 12, -2 * sharpness ** 3);
      addInterpolatedColor(color, uniforms, point, -light, 0.5 - 0.5 * side);
      const ditherOffset = getDitherOffset(column, row);
      for (let channel = 0; channel < 4; channel++) pixels[offset + channel] = 255 * color[channel] + ditherOffset;
    }
  }
};
