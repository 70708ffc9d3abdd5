import displayFragment from '../../../../shaders/baseline/fire-display.frag';
import stepFragment from '../../../../shaders/baseline/fire-step.frag';
import type { GpuLayerRendererFactory } from '../../../effects/common/gpu-effect.ts';
import { getCellGrid, getFuelSeeds } from '../../../effects/fire/cells.ts';
import { createCellColorLut } from '../../../effects/fire/colors.ts';
import { createPaletteTexture } from '../../../effects/fire/palette-texture.ts';
import type { FireParams } from '../../../effects/fire/schema.ts';
import { SimulationStepper } from '../../../effects/fire/simulation-stepper.ts';
import type { ProgramSource } from '../../../gl/program.ts';

const STEP_PROGRAM: ProgramSource<{ uFuelKey: number; uColumnCount: number }> = { fragment: stepFragment };
const DISPLAY_PROGRAM: ProgramSource<{ uHeat: WebGLTexture; uPalette: WebGLTexture; uCellSize: number }> = {
  fragment: displayFragment,
};

/** Supports the `classic` style with `crisp` cells, at `speed: 1`. */
export const createFireBaseline: GpuLayerRendererFactory<FireParams> = (resources) => {
  const heat = resources.createPingPongTarget('rgba8uint');
  const palette = createPaletteTexture(resources, createCellColorLut);
  const stepper = new SimulationStepper();
  let previousStep = Number.NaN;
  return (frame, output) => {
    const grid = getCellGrid(frame);
    heat.resize(grid.columns, Math.ceil(frame.height / grid.cellSize));
    // Only the initial replay, which is not timed, skips the rows that stay cold.
    const isReplay = frame.clock.step !== previousStep + 1;
    previousStep = frame.clock.step;
    stepper.advance(frame.clock.step, grid, (step, rowCount) => {
      const uniforms = { uFuelKey: getFuelSeeds(frame, step).fromKey, uColumnCount: grid.columns };
      heat.step(STEP_PROGRAM, uniforms, { endRow: isReplay ? rowCount : undefined });
    });
    palette.update(frame.params.palette);
    output.draw(DISPLAY_PROGRAM, { uHeat: heat.current, uPalette: palette.handle, uCellSize: grid.cellSize });
  };
};
