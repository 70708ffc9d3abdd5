import edgeDistanceSource from '../../../shaders/metaballs/edge-distance.glsl';
import fieldSource from '../../../shaders/metaballs/field.glsl';
import tilesVertex from '../../../shaders/metaballs/tiles.vert';
import type { ProgramSource } from '../../gl/program.ts';
import { createFieldProgramCache } from './field-extensions.ts';
import type { FieldDefines, FieldUniforms } from './field-gpu.ts';

/**
 * The variants of a pass over the field's tiles, whose `fragment` shader calls `sampleField` and `getEdgeDistance`.
 * They are prepended here because each `#include` would put another copy in the bundle.
 */
export function createTileProgramCache<ProgramDefines extends FieldDefines, ProgramUniforms extends FieldUniforms>(
  fragment: string,
): (defines: ProgramDefines, shapeSource: string) => ProgramSource<ProgramUniforms> {
  return createFieldProgramCache({
    vertex: tilesVertex,
    fragment: [fieldSource, edgeDistanceSource, fragment].join('\n'),
  });
}
