import type { LayerCompositor } from './layer-compositor.ts';
import type { ProgramSource } from './program.ts';

export const VERTICES_PER_TILE = 6;

/**
 * Covers the frame with square tiles, for a vertex shader that includes `shaders/lib/tiles.glsl`. `ProgramUniforms`
 * excludes `uTileSize` and `uTileColumns`, which this function supplies.
 */
export function drawTiles<ProgramUniforms extends object>(
  output: LayerCompositor,
  program: ProgramSource<ProgramUniforms>,
  uniforms: NoInfer<ProgramUniforms>,
  tileSize: number,
): void {
  const columnCount = Math.ceil(output.pass.width / tileSize);
  const rowCount = Math.ceil(output.pass.height / tileSize);
  const tileUniforms = { ...uniforms, uTileSize: tileSize, uTileColumns: columnCount };
  output.draw(program, tileUniforms, VERTICES_PER_TILE * columnCount * rowCount);
}
