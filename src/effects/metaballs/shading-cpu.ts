import { ShapeList } from '../../shapes/shape-list.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { type CpuLayerRendererFactory, getDitherOffset } from '../common/cpu-effect.ts';
import { getEnvironmentPhases } from '../common/environment.ts';
import { createPaletteLut } from '../common/source-colors.ts';
import { getEdgeDistance } from './edge-distance.ts';
import { createCpuField } from './field-cpu.ts';
import { getSourceFrame, resolveLook } from './look.ts';
import { shadeChrome } from './looks/chrome-cpu.ts';
import type { CpuLookShader } from './looks/fragment-cpu.ts';
import { shadeGlass } from './looks/glass-cpu.ts';
import { shadeGlossy } from './looks/glossy-cpu.ts';
import { shadeContours, shadeFlat, shadeGlow, shadeOutline } from './looks/planar-cpu.ts';
import { createSurfaceShader } from './looks/surface-cpu.ts';
import { createCpuNormalSolver } from './normals/solver-cpu.ts';
import type { LookName, MetaballsParams } from './schema.ts';
import { SourceBufferBuilder } from './source-buffer-builder.ts';

const CPU_LOOKS: Record<LookName, CpuLookShader> = {
  flat: shadeFlat,
  outline: shadeOutline,
  contours: shadeContours,
  glow: shadeGlow,
  glossy: createSurfaceShader(shadeGlossy),
  chrome: createSurfaceShader(shadeChrome),
  glass: createSurfaceShader(shadeGlass),
};

export const createMetaballsRenderer: CpuLayerRendererFactory<MetaballsParams> = () => {
  const builder = new SourceBufferBuilder(new ShapeList());
  const prepareField = createCpuField(builder);
  const solveNormals = createCpuNormalSolver();
  const getPaletteLut = memoizeLast(createPaletteLut);
  const color = new Float64Array(4);

  return (layerFrame, pixels, rows, backdrop) => {
    const frame = getSourceFrame(layerFrame);
    const { width, height } = frame;
    builder.update(frame);
    const sampler = prepareField(frame);
    const look = resolveLook(layerFrame, builder.typicalRadius);
    const normalGrid = solveNormals(frame, sampler, look.normalLevels);
    const tintLut = getPaletteLut(look.tintPalette, undefined);
    const environment = getEnvironmentPhases(frame.clock);
    const context = { look, environment, width, height, sampler, normalGrid, tintLut, backdrop };
    const shadeLook = CPU_LOOKS[frame.params.look];
    for (let row = rows.first, offset = 0; row < height; row += rows.step) {
      for (let column = 0; column < width; column++, offset += 4) {
        sampler.sampleAt(column + 0.5, row + 0.5);
        for (let channel = 0; channel < 4; channel++) color[channel] = look.background[channel];
        shadeLook(color, context, column + 0.5, row + 0.5, getEdgeDistance(sampler));
        const dither = getDitherOffset(column, row);
        for (let channel = 0; channel < 4; channel++) pixels[offset + channel] = 255 * color[channel] + dither;
      }
    }
  };
};
