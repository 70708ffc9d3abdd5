import fragment from '../../../../shaders/baseline/metaballs.frag';
import { parsePremultipliedRgba, type Rgba } from '../../../color/css.ts';
import type { GpuLayerRendererFactory } from '../../../effects/common/gpu-effect.ts';
import type { MetaballsParams } from '../../../effects/metaballs/schema.ts';
import { SourceBufferBuilder } from '../../../effects/metaballs/source-buffer-builder.ts';
import type { ProgramSource } from '../../../gl/program.ts';
import { drawInStrips } from './strips.ts';

interface SumUniforms {
  readonly uGeometry: WebGLTexture;
  readonly uColors: WebGLTexture;
  readonly uCircleCount: number;
  readonly uBackground: Rgba;
}

const PROGRAM: ProgramSource<SumUniforms> = { fragment };

/** Supports flat circles of power 2 with palette colours. */
export const createMetaballsBaseline: GpuLayerRendererFactory<MetaballsParams> = (resources) => {
  const builder = new SourceBufferBuilder();
  const geometryTexture = resources.createTexture('rgba32float');
  const colorTexture = resources.createTexture('rgba8unorm');
  return (frame, output) => {
    builder.update(frame);
    const { count, geometry, packedColors } = builder.sources;
    geometryTexture.uploadArray(geometry, count);
    colorTexture.uploadArray(new Uint8Array(packedColors.buffer), count);
    const uniforms = {
      uGeometry: geometryTexture.handle,
      uColors: colorTexture.handle,
      uCircleCount: count,
      uBackground: parsePremultipliedRgba(frame.params.background),
    };
    drawInStrips(output, PROGRAM, uniforms, count);
  };
};
