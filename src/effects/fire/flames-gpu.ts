import blurFragment from '../../../shaders/fire/flames-blur.frag';
import displayFragment from '../../../shaders/fire/flames-display.frag';
import sheetsFragment from '../../../shaders/fire/flames-sheets.frag';
import smokeFragment from '../../../shaders/fire/flames-smoke.frag';
import stepFragment from '../../../shaders/fire/flames-step.frag';
import sparksFragment from '../../../shaders/fire/sparks.frag';
import sparksVertex from '../../../shaders/fire/sparks.vert';
import type { Rgba } from '../../color/css.ts';
import { createVariantCache, type ProgramSource } from '../../gl/program.ts';
import type { RenderTarget } from '../../gl/render-target.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import { memoizeLast } from '../../util/memoize.ts';
import type { GpuLayerRenderer } from '../common/gpu-effect.ts';
import { createEmissionColors, createFlameColorLut } from './colors.ts';
import {
  type BlurUniforms,
  type DisplayUniforms,
  getFlamePasses,
  type Pass,
  type SheetsUniforms,
  type SmokeUniforms,
} from './flame-display.ts';
import { createFlameFrame } from './flame-frame.ts';
import { DISPLAY_SLOT, FlameSimulation, type StepUniforms } from './flame-simulation.ts';
import { createPaletteTexture } from './palette-texture.ts';
import type { FireParams } from './schema.ts';
import type { DistanceMap, ShapeGeometry } from './shape-geometry.ts';
import { getSparkOcclusion, SPARK_STRIDE, SparkSystem } from './sparks.ts';

type Flags<Name extends string> = Record<Name, boolean>;
/** A texture may be undefined if the program's defines exclude it. */
type Textures<Name extends string> = Readonly<Record<Name, WebGLTexture | undefined>>;

const getStepProgram = createVariantCache<
  Flags<'HAS_SHAPES' | 'HAS_POINTER'>,
  StepUniforms & Textures<'uState' | 'uFuel'>
>({ fragment: stepFragment });
const getBlurProgram = createVariantCache<Flags<'READS_STATE'>, BlurUniforms & Textures<'uState' | 'uHalo'>>({
  fragment: blurFragment,
});
const SMOKE_PROGRAM: ProgramSource<SmokeUniforms & Textures<'uHalo'>> = { fragment: smokeFragment };
const getSheetsProgram = createVariantCache<
  Flags<'HAS_SHAPES' | 'HAS_HALO'>,
  SheetsUniforms & Textures<'uState' | 'uFuel' | 'uHalo'>
>({ fragment: sheetsFragment });
const getDisplayProgram = createVariantCache<
  Flags<'HAS_FLAMES' | 'HAS_SMOKE' | 'HAS_COVERAGE' | 'HAS_CUTOUT'>,
  DisplayUniforms & Textures<'uSheets' | 'uSmokeMap' | 'uCoverage' | 'uPalette'> & { readonly uColdColor: Rgba }
>({ fragment: displayFragment });
const SPARKS_PROGRAM: ProgramSource<Textures<'uSparks'> & { readonly uOcclusion: number }> = {
  vertex: sparksVertex,
  fragment: sparksFragment,
};

/** The code that only fuel of shapes needs. `extended.ts` supplies it. */
interface ShapeSupport {
  readonly geometry: ShapeGeometry;
  drawFuelMap(map: DistanceMap): WebGLTexture;
  drawCoverageMap(map: DistanceMap): WebGLTexture;
}

/** Sparks are a second draw over the flames. */
export function hasOverdraw({ style, sparks }: FireParams): boolean {
  return style === 'flames' && sparks !== 0;
}

export function createFlamesRenderer(resources: ResourceScope, shapes?: ShapeSupport): GpuLayerRenderer<FireParams> {
  const simulation = new FlameSimulation();
  const sparks = new SparkSystem();
  const sparkTexture = resources.createTexture('rgba32float');
  const palette = createPaletteTexture(resources, createFlameColorLut);
  const getEmissionColors = memoizeLast(createEmissionColors);

  const stateTargets: RenderTarget[] = [];
  const getStateTarget = (slot: number): RenderTarget => {
    stateTargets[slot] ??= resources.createRenderTarget('rgba32uint');
    return stateTargets[slot];
  };
  const passTargets: RenderTarget[] = [];

  return (layerFrame, output) => {
    const frame = createFlameFrame(layerFrame, shapes?.geometry);
    const { params } = frame;
    const hasShapes = params.fuel !== 'bottom';
    const stepProgram = getStepProgram({ HAS_SHAPES: hasShapes, HAS_POINTER: !!frame.pointer });
    let uFuel: WebGLTexture | undefined;
    const state = simulation.advance(frame, ({ slot, sourceSlot, rowCount, grid, fuelMap, uniforms }) => {
      const [target, source] = [slot, sourceSlot].map(getStateTarget);
      uFuel = fuelMap && shapes?.drawFuelMap(fuelMap);
      // The first step of a replay ignores its source, but a sampler still needs a complete texture.
      source.resize(source.width || 2, source.height || 2);
      target.resize(grid.width, grid.height);
      target.draw(stepProgram, { ...uniforms, uFuel, uState: source.handle }, { endRow: rowCount });
    });

    let passCount = 0;
    const drawPass = <Uniforms extends object, Inputs extends object>(
      program: ProgramSource<Uniforms & Inputs>,
      pass: Pass<Uniforms> | undefined,
      inputs: Inputs,
    ): WebGLTexture | undefined => {
      const index = passCount++;
      if (!pass) return undefined;
      passTargets[index] ??= resources.createRenderTarget('rgba8unorm', { filter: 'linear' });
      const target = passTargets[index];
      target.resize(pass.surface.width, pass.surface.height);
      target.draw(program, { ...pass.uniforms, ...inputs });
      return target.handle;
    };
    const emissionColors = getEmissionColors(params.palette);
    const { coverage, bounds, uniforms, ...passes } = getFlamePasses(frame, state, emissionColors);
    const uState = stateTargets[DISPLAY_SLOT]?.handle;
    let uHalo = drawPass(getBlurProgram({ READS_STATE: true }), passes.horizontalBlur, { uState, uHalo: undefined });
    uHalo = drawPass(getBlurProgram({ READS_STATE: false }), passes.verticalBlur, { uState, uHalo });
    const uSmokeMap = drawPass(SMOKE_PROGRAM, passes.smoke, { uHalo });
    const sheetsProgram = getSheetsProgram({ HAS_SHAPES: hasShapes, HAS_HALO: !!uHalo });
    const uSheets = drawPass(sheetsProgram, passes.sheets, { uState, uFuel, uHalo });

    const uCoverage = coverage && shapes?.drawCoverageMap(coverage);
    const uColdColor = palette.update(params.palette, params.background);
    output.drawOverBackground(
      getDisplayProgram({
        HAS_FLAMES: !!uSheets,
        HAS_SMOKE: !!uSmokeMap,
        HAS_COVERAGE: !!coverage,
        HAS_CUTOUT: params.cutout,
      }),
      { ...uniforms, uSheets, uSmokeMap, uCoverage, uColdColor, uPalette: palette.handle },
      bounds,
      uColdColor,
    );

    const sparkCount = state && sparks.update(frame, state, emissionColors);
    if (!sparkCount) return;
    sparkTexture.uploadArray(sparks.data, (sparkCount * SPARK_STRIDE) / 4);
    output.drawOver(
      SPARKS_PROGRAM,
      { uSparks: sparkTexture.handle, uOcclusion: getSparkOcclusion(uColdColor) },
      6 * sparkCount,
    );
  };
}
