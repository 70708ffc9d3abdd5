import fragment from '../../../../shaders/baseline/blobs.frag';
import type { BlobsParams } from '../../../effects/blobs/schema.ts';
import { SphereBufferBuilder } from '../../../effects/blobs/sphere-buffer-builder.ts';
import { createSphereUploader, type SphereUniforms } from '../../../effects/blobs/uniforms.ts';
import type { GpuLayerRendererFactory } from '../../../effects/common/gpu-effect.ts';
import type { ProgramSource } from '../../../gl/program.ts';
import { drawInStrips } from './strips.ts';

const PROGRAM: ProgramSource<SphereUniforms> = { fragment };

const TYPICAL_MARCH_STEP_COUNT = 30;

export const createBlobsBaseline: GpuLayerRendererFactory<BlobsParams> = (resources) => {
  const builder = new SphereBufferBuilder();
  const uploadSpheres = createSphereUploader(resources, builder);
  return (frame, output) =>
    drawInStrips(output, PROGRAM, uploadSpheres(frame), TYPICAL_MARCH_STEP_COUNT * builder.count);
};
