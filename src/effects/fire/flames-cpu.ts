import type { Rgba } from '../../color/css.ts';
import { FINE_LUT_SIZE } from '../../color/ramp.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { lerp, smoothstep } from '../../util/scalar.ts';
import {
  type CpuLayerRendererFactory,
  fillWithFirstEntry,
  getDitherOffset,
  type RowSubset,
} from '../common/cpu-effect.ts';
import { createEmissionColors, createFlameColorLut } from './colors.ts';
import { CpuTexture } from './cpu-texture.ts';
import { createDistanceMapRenderer } from './distance-map-cpu.ts';
import { type FlamePasses, getFlamePasses, type Pass } from './flame-display.ts';
import { createFlameFrame, type FlameFrame } from './flame-frame.ts';
import { blurHalo, renderSheets, renderSmoke } from './flame-light-cpu.ts';
import { DISPLAY_SLOT, FlameSimulation } from './flame-simulation.ts';
import { stepFlames } from './flame-step-cpu.ts';
import type { FireParams } from './schema.ts';
import { ShapeGeometry } from './shape-geometry.ts';
import { getSparkOcclusion, SPARK_STRIDE, SparkSystem } from './sparks.ts';
import { drawSpark } from './sparks-cpu.ts';
import type { Transform } from './surface.ts';

const SHELL_GAINS = [0.45, 1.1, 1.3];
const UNLIT_SMOKE_COLOR: Rgba = [0.17, 0.16, 0.18, 1];

interface DisplayTextures {
  readonly colorLut: Float32Array;
  readonly sheets?: CpuTexture;
  readonly smoke?: CpuTexture;
  readonly coverage?: CpuTexture;
}

/** The light of one sample of the sheets texture, before tone mapping. */
export function getFlameLight(sheets: Float64Array, shellGain: number): number {
  let shellLight = 0;
  for (let sheet = 0; sheet < 3; sheet++) {
    shellLight += SHELL_GAINS[sheet] * smoothstep(0.4, 0.56, sheets[sheet]) * shellGain * (0.74 - 0.65 * sheets[sheet]);
  }
  const diffuse = sheets[3];
  return shellLight * (0.24 + 0.4 * diffuse) + diffuse * (0.2 + diffuse * diffuse);
}

/** The reference of `shaders/fire/flames-display.frag`. */
function displayFlames(
  pixels: Uint8ClampedArray,
  rows: RowSubset,
  { params, width, height }: FlameFrame,
  { bounds, uniforms }: FlamePasses,
  { colorLut, sheets, smoke, coverage }: DisplayTextures,
): void {
  const { uToSheets, uToSmoke, uToCoverage, uIntensity, uGlow, uSmoke, uHaloColor, uFuelColor } = uniforms;
  const [left, bottom, right, top] = bounds;
  const sample = new Float64Array(4);
  const sampleSurface = (texture: CpuTexture, transform: Transform, x: number, y: number): Float64Array =>
    texture.sample(sample, (x + 0.5) * transform[0] + transform[2], (y + 0.5) * transform[1] + transform[3]);
  const smokeGain = Math.min(uIntensity, 1);

  for (let row = rows.first, rowOffset = 0; row < height; row += rows.step, rowOffset += 4 * width) {
    const y = height - 1 - row;
    fillWithFirstEntry(pixels, rowOffset, width, colorLut);
    if (y < bottom || y >= top) continue;
    for (let x = left, offset = rowOffset + 4 * left; x < right; x++, offset += 4) {
      const fuelCoverage = coverage ? sampleSurface(coverage, uToCoverage, x, y)[0] : 0;
      let light = sheets ? getFlameLight(sampleSurface(sheets, uToSheets, x, y), uniforms.uShellGain) : 0;
      const diffuse = sheets ? sample[3] : 0;
      if (coverage && uniforms.uIsIncandescent)
        light = lerp(light / (1 + 0.7 * light), 1.05 + 0.25 * light, fuelCoverage);
      light *= uIntensity;
      const heat = Math.min((1.8 * light) / (1.15 + light), 1);
      const lutOffset = 4 * Math.min(Math.floor(FINE_LUT_SIZE * heat), FINE_LUT_SIZE - 1);
      const transmittance = 1 - heat;
      const haloWeight = 0.4 * uGlow * uIntensity * diffuse * transmittance;
      if (smoke) sampleSurface(smoke, uToSmoke, x, y);
      const smokeAlpha = smoke ? Math.min(0.55 * uSmoke * smokeGain * sample[0], 1) * transmittance * transmittance : 0;
      const dither = getDitherOffset(x, row);
      for (let channel = 0; channel < 4; channel++) {
        let color = colorLut[lutOffset + channel];
        if (smokeAlpha > 0) {
          const smokeColor =
            channel < 3 ? lerp(UNLIT_SMOKE_COLOR[channel], uHaloColor[channel], smokeGain * sample[1]) : 1;
          color = lerp(color, smokeColor, smokeAlpha);
        }
        color += (uHaloColor[channel] - color * uHaloColor[3]) * haloWeight;
        if (fuelCoverage > 0) {
          if (params.cutout) color = lerp(color, colorLut[channel], fuelCoverage);
          color += fuelCoverage * (uFuelColor[channel] - uFuelColor[3] * color);
        }
        pixels[offset + channel] = 255 * color + dither;
      }
    }
  }
}

/** Returns a function that runs `kernel` on a texture of the pass's size, if there is a pass. */
function createPassRunner(channelCount: number) {
  const target = new CpuTexture(channelCount);
  return <Uniforms>(pass: Pass<Uniforms> | undefined, kernel: (target: CpuTexture, uniforms: Uniforms) => void) => {
    if (!pass) return undefined;
    target.resize(pass.surface.width, pass.surface.height);
    kernel(target, pass.uniforms);
    return target;
  };
}

export const createFlamesRenderer: CpuLayerRendererFactory<FireParams> = () => {
  const simulation = new FlameSimulation();
  const sparks = new SparkSystem();
  const geometry = new ShapeGeometry();
  const renderFuelMap = createDistanceMapRenderer();
  const renderCoverageMap = createDistanceMapRenderer();
  const getColorLut = memoizeLast(createFlameColorLut);
  const getEmissionColors = memoizeLast(createEmissionColors);
  const [runHorizontalBlur, runVerticalBlur, runSmoke, runSheets] = [1, 1, 2, 4].map(createPassRunner);
  const states = Array.from({ length: DISPLAY_SLOT + 1 }, () => new CpuTexture(4));

  return (layerFrame, pixels, rows) => {
    const frame = createFlameFrame(layerFrame, geometry);
    const { params } = frame;
    let fuel: CpuTexture | undefined;
    const state = simulation.advance(frame, ({ slot, sourceSlot, rowCount, grid, fuelMap, uniforms }) => {
      const [target, source] = [states[slot], states[sourceSlot]];
      fuel = fuelMap && renderFuelMap(fuelMap);
      source.resize(source.width || 2, source.height || 2);
      target.resize(grid.width, grid.height);
      stepFlames(target, source, fuel, uniforms, rowCount, !!frame.pointer);
    });

    const emissionColors = getEmissionColors(params.palette);
    const passes = getFlamePasses(frame, state, emissionColors);
    const heat = states[DISPLAY_SLOT];
    const rowBlur = runHorizontalBlur(passes.horizontalBlur, (target, uniforms) => blurHalo(target, heat, uniforms));
    const halo =
      rowBlur && runVerticalBlur(passes.verticalBlur, (target, uniforms) => blurHalo(target, rowBlur, uniforms));
    const colorLut = getColorLut(params.palette, params.background);
    displayFlames(pixels, rows, frame, passes, {
      colorLut,
      smoke: halo && runSmoke(passes.smoke, (target, uniforms) => renderSmoke(target, halo, uniforms)),
      sheets: runSheets(passes.sheets, (target, uniforms) => renderSheets(target, heat, fuel, halo, uniforms)),
      coverage: passes.coverage && renderCoverageMap(passes.coverage),
    });

    const sparkCount = state ? sparks.update(frame, state, emissionColors) : 0;
    const occlusion = getSparkOcclusion(colorLut);
    for (let index = 0; index < sparkCount; index++) {
      const spark = sparks.data.subarray(SPARK_STRIDE * index, SPARK_STRIDE * (index + 1));
      drawSpark(pixels, rows, frame.canvas, spark, occlusion);
    }
  };
};
