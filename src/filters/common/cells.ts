import { createSamplingGrid, type Raster, type RasterProcessor } from '../../effects/common/raster.ts';

/** Converts a fraction of the shorter side to whole pixels, so that a repeating pattern has no moiré. */
export function getCellSize(size: number, width: number, height: number): number {
  return Math.max(Math.round(size * Math.min(width, height)), 1);
}

/** Begins a frame, and returns a raster with the mean colour of each cell. The grid starts at the top left. */
export function averageCells<Storage>(
  processor: RasterProcessor<Storage>,
  input: Raster<Storage>,
  { width, height }: { readonly width: number; readonly height: number },
  cellSize: readonly [number, number],
): Raster<Storage> {
  processor.beginFrame();
  return processor.resample(input, createSamplingGrid(input, [width, height], cellSize));
}
