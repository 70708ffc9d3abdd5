import type { LayerCompositor } from '../../gl/layer-compositor.ts';
import { createVariantCache } from '../../gl/program.ts';
import type { TransformUniforms } from './transform.ts';

/** In pixels. A smaller tile costs more than evaluating the field at each of its pixels. */
const MIN_TILE_SIZE = 4;

type Defines = { TILED: boolean; POINTER: boolean };

/**
 * Returns the draw function of a smooth field. With `TILED`, `vertex` evaluates the field at the corners of tiles of at
 * most `maxTileSize` pixels, and `fragment` interpolates it. Otherwise `fragment` evaluates it at each pixel.
 */
export function createTiledProgram<ProgramUniforms extends TransformUniforms>(
  vertex: string,
  fragment: string,
): (output: LayerCompositor, uniforms: ProgramUniforms, maxTileSize: number) => void {
  const getTiledProgram = createVariantCache<Defines, ProgramUniforms>({ vertex, fragment, isTriangleStrip: true });
  const getPerPixelProgram = createVariantCache<Defines, ProgramUniforms>({ fragment });
  return (output, uniforms, maxTileSize) => {
    const hasLens = uniforms.uLens[3] !== 0;
    // The lens adds curvature. The size is even, since fragments are shaded in 2 × 2 quads.
    const tileSize = 2 * Math.floor(maxTileSize / (hasLens ? 1.4 : 1) / 2);
    const defines = { TILED: tileSize >= MIN_TILE_SIZE, POINTER: hasLens };
    if (!defines.TILED) return output.draw(getPerPixelProgram(defines), uniforms);
    // See shaders/plasma/grid.glsl.
    const uVerticesPerRow = 2 * Math.ceil(output.pass.width / tileSize) + 4;
    const vertexCount = uVerticesPerRow * Math.ceil(output.pass.height / tileSize);
    output.draw(getTiledProgram(defines), { ...uniforms, uTileSize: tileSize, uVerticesPerRow }, vertexCount);
  };
}
