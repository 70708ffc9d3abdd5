import fragment from '../../../shaders/compositor/draw-input.frag';
import type { ProgramSource } from '../../gl/program.ts';
import type { Texture } from '../../gl/texture.ts';
import type { GpuLayerRenderer } from './gpu-effect.ts';

const PROGRAM: ProgramSource<{ uInput: WebGLTexture }> = { fragment };

/** A layer renderer that outputs its input unchanged. */
export const drawInput: GpuLayerRenderer<unknown> = (_frame, output, input) => {
  output.draw(PROGRAM, { uInput: (input as Texture).handle });
};
