import { createVariantCache, type Defines, type ProgramSource } from '../../gl/program.ts';
import type { createShapeUploader } from '../../shapes/shape-textures.ts';
import type { createGpuBulkSources } from './bulk-gpu.ts';
import type { SourceBufferBuilder } from './source-buffer-builder.ts';

/** The code for shapes, motions and large layers. `extended.ts` supplies it, so that other pages do not load it. */
export interface FieldExtensions {
  readonly createBulkSources: typeof createGpuBulkSources;
  readonly createBuilder: () => SourceBufferBuilder;
  readonly createShapeUploader: typeof createShapeUploader;
  /** `equivalent-radius.glsl`, which defines the functions that `near-field.glsl` declares. */
  readonly shapeSource: string;
}

/** Like `createVariantCache`, for a fragment shader that includes `near-field.glsl`. It appends `shapeSource`. */
export function createFieldProgramCache<ProgramDefines extends Defines, ProgramUniforms extends object>(
  source: ProgramSource<ProgramUniforms>,
): (defines: ProgramDefines, shapeSource: string) => ProgramSource<ProgramUniforms> {
  const caches: Record<string, (defines: ProgramDefines) => ProgramSource<ProgramUniforms>> = {};
  return (defines, shapeSource) => {
    caches[shapeSource] ??= createVariantCache({ ...source, fragment: `${source.fragment}\n${shapeSource}` });
    return caches[shapeSource](defines);
  };
}
