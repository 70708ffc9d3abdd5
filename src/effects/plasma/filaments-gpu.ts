import fragment from '../../../shaders/plasma/filaments.frag';
import vertex from '../../../shaders/plasma/filaments.vert';
import type { Palette } from '../../color/palettes.ts';
import { memoizeLast } from '../../util/memoize.ts';
import type { GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import { createFilamentsLut, type FilamentsUniforms, getFilamentsUniforms } from './filaments.ts';
import type { PlasmaParams } from './schema.ts';
import { createTiledProgram } from './tiled-program.ts';
import { getMeanSide } from './transform.ts';

const drawFilaments = createTiledProgram<FilamentsUniforms & { uPalette: WebGLTexture }>(vertex, fragment);

const TILES_PER_UNIT = 90;

export const createFilamentsRenderer: GpuLayerRendererFactory<PlasmaParams> = (resources) => {
  const lut = resources.createTexture('rgba32float');
  const setPalette = memoizeLast((palette: Palette) => lut.uploadLookupTable(createFilamentsLut(palette)));
  return (frame, output) => {
    setPalette(frame.params.palette);
    const tileSize = (getMeanSide(frame) * frame.params.scale) / TILES_PER_UNIT;
    drawFilaments(output, { ...getFilamentsUniforms(frame), uPalette: lut.handle }, tileSize);
  };
};
