import { type CpuRaster, fetchTexel } from '../../effects/common/raster-cpu.ts';

/** Reads the cell that contains a pixel centre, as `shaders/filters/cells.frag` does. */
export function fetchCell(color: Float32Array, cells: CpuRaster, x: number, y: number): void {
  fetchTexel(color, cells, (x - 0.01) * cells.transform[0], (y - 0.01) * cells.transform[1]);
}
