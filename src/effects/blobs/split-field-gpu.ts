import fragment from '../../../shaders/blobs/far-field.frag';
import type { ProgramSource } from '../../gl/program.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import { DATA_TEXTURE_WIDTH, ensureCapacity } from '../../util/typed-arrays.ts';
import { LinkedCellList } from '../common/linked-cell-list.ts';
import { BLOB_STRENGTH, type SphereBufferBuilder } from './sphere-buffer-builder.ts';
import type { SphereUniforms } from './uniforms.ts';

/** The textures of `shaders/blobs/split-field.glsl`. */
export interface SplitFieldUniforms {
  readonly uHeads: WebGLTexture;
  readonly uLinks: WebGLTexture;
  readonly uFarField: WebGLTexture;
}

const FAR_FIELD_PROGRAM: ProgramSource<SphereUniforms> = { fragment };

/** Returns a function that builds the far-field grid and the cell lists of the current `spheres`. */
export function createSplitFieldBuilder(
  resources: ResourceScope,
  spheres: SphereBufferBuilder,
): (uniforms: SphereUniforms) => SplitFieldUniforms {
  const cellList = new LinkedCellList();
  const heads = resources.createTexture('r32sint');
  const links = resources.createTexture('rg32sint');
  const farField = resources.createRenderTarget('rgba32uint');
  let centers = new Float32Array();
  let radii = new Float32Array();

  return (uniforms) => {
    const { geometry, count, grid } = spheres;
    const { origin, spacing, size } = grid;
    const slice = { pitch: spacing, extent: spacing, columnCount: size[0], rowCount: size[1] };
    centers = ensureCapacity(centers, count, 4);
    radii = ensureCapacity(radii, count);
    for (let offset = 0; offset < 4 * count; offset++) centers[offset] = geometry[offset] - (origin[offset % 4] ?? 0);
    cellList.clear();
    // Each z slice of cells is binned in 2D, by the discs in which the spheres' cutoff radii intersect it.
    for (let z = 0; z < size[2]; z++) {
      for (let index = 0; index < count; index++) {
        const distance = Math.max(Math.abs(centers[4 * index + 2] - (z + 0.5) * spacing) - spacing / 2, 0);
        const radiusSquared = grid.getCutoffSquared(geometry[4 * index + BLOB_STRENGTH]) - distance * distance;
        radii[index] = radiusSquared > 0 ? Math.sqrt(radiusSquared) : -1;
      }
      cellList.insertCircles(centers, 0, count, radii, slice);
    }
    heads.uploadArray(cellList.heads, cellList.headCount, 1);
    links.uploadArray(cellList.links, cellList.linkCount, 2);

    const rowCount = Math.ceil(cellList.headCount / DATA_TEXTURE_WIDTH);
    // The grid's size varies as the spheres move, so the target grows with headroom.
    if (rowCount > farField.height) farField.resize(DATA_TEXTURE_WIDTH, 2 * rowCount);
    farField.draw(FAR_FIELD_PROGRAM, uniforms, { endRow: rowCount });
    return { uHeads: heads.handle, uLinks: links.handle, uFarField: farField.handle };
  };
}
