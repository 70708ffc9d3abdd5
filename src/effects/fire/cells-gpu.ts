import cornersFragment from '../../../shaders/fire/cells-corners.frag';
import displayFragment from '../../../shaders/fire/cells-display.frag';
import stepFragment from '../../../shaders/fire/cells-step.frag';
import { createVariantCache } from '../../gl/program.ts';
import type { RenderTarget } from '../../gl/render-target.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import type { Frame } from '../../scene/frame.ts';
import type { GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import {
  type CellGrid,
  FUEL_ROW_COUNT,
  getCellGrid,
  getFuelSeeds,
  getNextStepWeight,
  getPointerCell,
  isInterpolated,
} from './cells.ts';
import { createCellColorLut } from './colors.ts';
import { createPaletteTexture } from './palette-texture.ts';
import type { FireParams } from './schema.ts';
import { REVERSE_SLOT_COUNT, SimulationStepper } from './simulation-stepper.ts';

interface StepUniforms {
  readonly uPrevious: WebGLTexture;
  readonly uFromKey: number;
  readonly uToKey: number;
  readonly uBlendFactor: number;
  readonly uColumnRange: readonly number[];
  readonly uBandStart: number;
  readonly uPointerCell: readonly number[];
}

/** The uniforms of `shaders/fire/packed-heat.glsl`. */
interface HeatUniforms {
  readonly uHeat: WebGLTexture;
  readonly uNextHeat: WebGLTexture;
  readonly uNextWeight: number;
}

interface DisplayUniforms extends HeatUniforms {
  readonly uCorners: WebGLTexture;
  readonly uPalette: WebGLTexture;
  readonly uCellSize: number;
}

const getStepProgram = createVariantCache<{ TONGUES: boolean; POINTER: boolean }, StepUniforms>({
  fragment: stepFragment,
});
const getCornersProgram = createVariantCache<{ INTERPOLATE: boolean }, HeatUniforms & { uLastCell: number[] }>({
  fragment: cornersFragment,
});
const getDisplayProgram = createVariantCache<{ CRISP: boolean; INTERPOLATE: boolean }, DisplayUniforms>({
  fragment: displayFragment,
});

const CELLS_PER_TEXEL = 4;

/** Returns a function that advances the automaton to a frame's step. */
export function createCellSimulation(
  resources: ResourceScope,
): (frame: Frame<FireParams>, grid: CellGrid) => HeatUniforms {
  const stepper = new SimulationStepper(REVERSE_SLOT_COUNT);
  const states: RenderTarget[] = [];
  let tonguesPassCount = 0;

  return (frame, grid) => {
    const { params, clock, pointer } = frame;
    const isTongues = params.style === 'tongues';
    const getState = (step: number): RenderTarget => {
      // `tongues` has no history, and alternates between two targets within a step.
      const slot = isTongues ? tonguesPassCount % 2 : stepper.getSlot(step);
      states[slot] ??= resources.createRenderTarget('rgba8uint');
      states[slot].resize(Math.ceil(grid.columns / CELLS_PER_TEXEL), grid.rows);
      return states[slot];
    };
    const program = getStepProgram({ TONGUES: isTongues, POINTER: !!pointer });
    const nextWeight = getNextStepWeight(frame);
    const lastStep = clock.step + Math.sign(nextWeight);
    stepper.advance(lastStep, grid, (step, rowCount) => {
      const fuel = getFuelSeeds(frame, step);
      const drawRows = (firstRow: number, endRow: number, bandStart = 0): void => {
        const uniforms = {
          uPrevious: getState(step - 1).handle,
          uFromKey: fuel.fromKey,
          uToKey: fuel.toKey,
          uBlendFactor: fuel.blendFactor,
          uColumnRange: [params.margin, grid.columns - params.margin],
          uBandStart: bandStart,
          uPointerCell: getPointerCell(frame, grid),
        };
        tonguesPassCount++;
        getState(step).draw(program, uniforms, { firstRow, endRow });
      };
      drawRows(0, isTongues ? FUEL_ROW_COUNT : rowCount);
      // Each pass computes one band of rows, and copies the previous band from the other target.
      for (let start = FUEL_ROW_COUNT; isTongues && start < rowCount; start += CELLS_PER_TEXEL) {
        drawRows(Math.max(0, start - CELLS_PER_TEXEL), start + CELLS_PER_TEXEL, start);
      }
    });
    return { uHeat: getState(clock.step).handle, uNextHeat: getState(lastStep).handle, uNextWeight: nextWeight };
  };
}

export const createCellsRenderer: GpuLayerRendererFactory<FireParams> = (resources) => {
  const corners = resources.createRenderTarget('rgba8unorm');
  const simulate = createCellSimulation(resources);
  const palette = createPaletteTexture(resources, createCellColorLut);

  return (frame, output) => {
    const { params } = frame;
    const grid = getCellGrid(frame);
    const heat = simulate(frame, grid);
    if (!params.crisp) {
      corners.resize(grid.columns + 1, grid.rows + 1);
      corners.draw(getCornersProgram({ INTERPOLATE: isInterpolated(params) }), {
        ...heat,
        uLastCell: [grid.columns - 1, grid.rows - 1],
      });
    }
    const coldColor = palette.update(params.palette, params.background);
    output.drawOverBackground(
      getDisplayProgram({ CRISP: params.crisp, INTERPOLATE: params.crisp && isInterpolated(params) }),
      { ...heat, uCorners: corners.handle, uPalette: palette.handle, uCellSize: grid.cellSize },
      [0, 0, frame.width, grid.rows * grid.cellSize],
      coldColor,
    );
  };
};
