import type { LayerCompositor } from '../../../gl/layer-compositor.ts';
import type { ProgramSource } from '../../../gl/program.ts';

/** The slowest GPU evaluates this many field terms well within the timeout of a driver's watchdog. */
const MAX_TERMS_PER_DRAW = 1e8;

/** Draws the frame in horizontal strips, each submitted separately, so that no draw call can cause a GPU reset. */
export function drawInStrips<ProgramUniforms extends object>(
  output: LayerCompositor,
  program: ProgramSource<ProgramUniforms>,
  uniforms: NoInfer<ProgramUniforms>,
  termsPerPixel: number,
): void {
  const { width, height } = output.pass;
  const rowCount = Math.ceil(MAX_TERMS_PER_DRAW / (termsPerPixel * width + 1));
  for (let bottom = 0; bottom < height; bottom += rowCount) {
    if (bottom > 0) output.device.gl.flush();
    output.drawScissored(program, uniforms, [0, bottom, width, Math.min(bottom + rowCount, height)]);
  }
}
