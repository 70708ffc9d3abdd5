import fragment from '../../../shaders/filters/cells.frag';
import type { GpuRaster } from '../../effects/common/raster-gpu.ts';
import type { LayerCompositor } from '../../gl/layer-compositor.ts';
import type { ProgramSource } from '../../gl/program.ts';

const PROGRAM: ProgramSource<{ uCells: WebGLTexture; uCellsPerPixel: readonly number[] }> = { fragment };

/** Magnifies `cells` to the frame with nearest-neighbour sampling. */
export function drawCells(output: LayerCompositor, { storage, transform }: GpuRaster): void {
  output.draw(PROGRAM, { uCells: storage, uCellsPerPixel: [transform[0], transform[1]] });
}
