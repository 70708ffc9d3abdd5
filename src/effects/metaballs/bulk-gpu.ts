import type { ResourceScope } from '../../gl/resource-scope.ts';
import { BulkSources } from './levels/bulk-sources.ts';

/** The uniforms that `HAS_SORTED_SOURCES` adds or replaces. */
export interface SortedSourceUniforms {
  readonly uSortedGeometry: WebGLTexture;
  readonly uSortedColors: WebGLTexture;
  readonly uCellStarts: WebGLTexture;
  readonly uSortedGrid: readonly [margin: number, cellSize: number, columnCount: number, rowCount: number];
  readonly uSortedSearch: readonly [maxSearchRadius: number, cutoffExcess: number];
  readonly uVaryingGeometry: WebGLTexture;
  readonly uVaryingColors: WebGLTexture;
}

/** `BulkSources` and its data textures. */
export interface GpuBulkSources {
  readonly sources: BulkSources;
  uploadSources(hasColors: boolean): SortedSourceUniforms;
}

export function createGpuBulkSources(resources: ResourceScope): GpuBulkSources {
  const bulkSources = new BulkSources();
  const geometry = resources.createTexture('rgba32float');
  const colors = resources.createTexture('rgba8unorm');
  const cellStarts = resources.createTexture('r32sint');
  return {
    sources: bulkSources,
    uploadSources(hasColors) {
      const { cells } = bulkSources;
      const { sources, margin, cellSize, columnCount, rowCount } = cells;
      const { radius, searchRatio } = cells.maxCutoff;
      geometry.uploadArray(sources.geometry, sources.count);
      if (hasColors) colors.uploadArray(new Uint8Array(sources.packedColors.buffer), sources.count);
      cellStarts.uploadArray(cells.cellStarts, columnCount * rowCount + 1, 1);
      return {
        uSortedGeometry: geometry.handle,
        uSortedColors: colors.handle,
        uCellStarts: cellStarts.handle,
        uSortedGrid: [margin, cellSize, columnCount, rowCount],
        uSortedSearch: [radius * searchRatio, radius * (1 - searchRatio)],
        uVaryingGeometry: geometry.handle,
        uVaryingColors: colors.handle,
      };
    },
  };
}
