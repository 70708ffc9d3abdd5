import fragment from '../../../shaders/plasma/waves.frag';
import vertex from '../../../shaders/plasma/waves.vert';
import type { Palette } from '../../color/palettes.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import { memoizeLast } from '../../util/memoize.ts';
import type { GpuLayerRenderer } from '../common/gpu-effect.ts';
import type { PlasmaParams } from './schema.ts';
import { createTiledProgram } from './tiled-program.ts';
import { getMeanSide } from './transform.ts';
import { createWavesLut, getWavesUniforms, type WavesUniforms } from './waves.ts';

const drawWaves = createTiledProgram<WavesUniforms & { uPalette: WebGLTexture }>(vertex, fragment);

/** At the default `warp` and `bands`, this keeps the interpolation error under one 8-bit level. */
const TILES_PER_UNIT = 17;

/** With a `tilesPerUnit` of `Infinity` the waves are summed at every pixel, as the benchmark's baseline requires. */
export function createTiledWavesRenderer(
  resources: ResourceScope,
  tilesPerUnit: number,
): GpuLayerRenderer<PlasmaParams> {
  const lut = resources.createTexture('rgba32float');
  const setPalette = memoizeLast((palette: Palette) => lut.uploadLookupTable(createWavesLut(palette)));
  return (frame, output) => {
    const { palette, warp, bands, scale } = frame.params;
    setPalette(palette);
    // The error is quartic in the tile size, linear in `bands` and exponential in `warp`.
    const detail = 3.5 ** Math.max(warp - 1, -0.3) * Math.max(bands, 0.5) ** 0.25;
    const tileSize = (getMeanSide(frame) * scale) / (tilesPerUnit * detail);
    drawWaves(output, { ...getWavesUniforms(frame), uPalette: lut.handle }, tileSize);
  };
}

export function createWavesRenderer(resources: ResourceScope): GpuLayerRenderer<PlasmaParams> {
  return createTiledWavesRenderer(resources, TILES_PER_UNIT);
}
