import { hashUint32 } from '../../util/hash.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { clamp, lerp } from '../../util/scalar.ts';
import { type CpuLayerRendererFactory, fillWithFirstEntry, writeLutEntry } from '../common/cpu-effect.ts';
import {
  FUEL_ROW_COUNT,
  type FuelSeeds,
  getCellGrid,
  getFuelSeeds,
  getNextStepWeight,
  getPointerCell,
} from './cells.ts';
import { createCellColorLut } from './colors.ts';
import type { FireParams } from './schema.ts';
import { REVERSE_SLOT_COUNT, SimulationStepper } from './simulation-stepper.ts';

/** Heat by row, bottom row first. Each row has one cold padding cell on each side. */
interface HeatGrid {
  readonly heat: Uint8Array;
  readonly columns: number;
  /** The number of cold columns on each side, excluding the padding. */
  readonly margin: number;
}

/** Applies the automaton's rule to one row, reading the rows below it from `source`. */
function propagateRow({ heat, columns, margin }: HeatGrid, source: Uint8Array, row: number): void {
  const stride = columns + 2;
  const end = row * stride + 1 + columns - margin;
  for (let index = row * stride + 1 + margin; index < end; index++) {
    const below = index - stride;
    const mean = (source[below - 1] + source[below] + source[below + 1] + source[below - stride]) >> 2;
    heat[index] = mean > 1 ? mean - 2 : mean;
  }
}

/** Returns 0 or 255. One hash gives four adjacent cells, as it does for one texel on the GPU. */
function getRandomHeat(key: number, column: number, row: number): number {
  return 255 * ((hashUint32(key + 2 * (column >> 2) + (row & 1) + 65536 * (row >> 1)) >>> (7 + 8 * (column & 3))) & 1);
}

/** Writes fuel to the columns from `first` to `end`, exclusive. */
function writeFuel({ heat, columns, margin }: HeatGrid, fuel: FuelSeeds, row: number, first = 0, end = columns): void {
  const { fromKey, toKey, blendFactor } = fuel;
  for (let column = Math.max(first, margin); column < Math.min(end, columns - margin); column++) {
    const weightedSum =
      getRandomHeat(fromKey, column, row) * (256 - blendFactor) + getRandomHeat(toKey, column, row) * blendFactor;
    heat[row * (columns + 2) + 1 + column] = weightedSum >> 8;
  }
}

/** For each pixel on an axis: the indices of the two nearest cells, and the weight of the second, rounded to 1/64. */
function createAxisSamples(pixelCount: number, cellCount: number, cellSize: number, isCrisp: boolean): Float32Array {
  const samples = new Float32Array(3 * pixelCount);
  for (let pixel = 0; pixel < pixelCount; pixel++) {
    const position = Math.floor((64 * (pixel + 0.5)) / cellSize) - 32;
    const weight = (position & 63) / 64;
    samples[3 * pixel] = clamp(position >> 6, 0, cellCount - 1);
    samples[3 * pixel + 1] = clamp((position >> 6) + 1, 0, cellCount - 1);
    samples[3 * pixel + 2] = isCrisp ? Math.round(weight) : weight;
  }
  return samples;
}

export const createCellsRenderer: CpuLayerRendererFactory<FireParams> = () => {
  const stepper = new SimulationStepper(REVERSE_SLOT_COUNT);
  const getColorLut = memoizeLast(createCellColorLut);
  const getColumnSamples = memoizeLast(createAxisSamples);
  const getRowSamples = memoizeLast(createAxisSamples);
  /** Returns a function that allocates grids on demand. Slot -1 holds the interpolated heat. */
  const getGridPool = memoizeLast((columns: number, rows: number, margin: number) => {
    const grids: Record<number, HeatGrid> = {};
    return (slot: number): HeatGrid => {
      grids[slot] ??= { heat: new Uint8Array((columns + 2) * rows), columns, margin };
      return grids[slot];
    };
  });

  return (frame, pixels, rowSubset) => {
    const { params, clock, width, height } = frame;
    const grid = getCellGrid(frame);
    const getGrid = getGridPool(grid.columns, grid.rows, params.margin);
    const getState = (step: number): HeatGrid => getGrid(stepper.getSlot(step));
    const [pointerColumn, pointerRow, pointerRadiusSquared] = getPointerCell(frame, grid);
    const nextWeight = getNextStepWeight(frame);
    stepper.advance(clock.step + Math.sign(nextWeight), grid, (step, rowCount) => {
      const fuel = getFuelSeeds(frame, step);
      const state = getState(step);
      const source = params.style === 'classic' ? getState(step - 1) : state;
      for (let row = 0; row < rowCount; row++) {
        if (row < FUEL_ROW_COUNT) writeFuel(state, fuel, row);
        else propagateRow(state, source.heat, row);
        const halfChord = Math.ceil(Math.sqrt(pointerRadiusSquared - (row - pointerRow) ** 2));
        if (halfChord > 0) writeFuel(state, fuel, row, pointerColumn - halfChord + 1, pointerColumn + halfChord);
      }
    });

    let { heat } = getState(clock.step);
    if (nextWeight > 0) {
      const [current, next] = [heat, getState(clock.step + 1).heat];
      heat = getGrid(-1).heat;
      for (let i = 0; i < heat.length; i++) heat[i] = (current[i] * (256 - nextWeight) + next[i] * nextWeight) >> 8;
    }

    const colorLut = getColorLut(params.palette, params.background);
    const columnSamples = getColumnSamples(width, grid.columns, grid.cellSize, params.crisp);
    const hotRowCount = Math.min(height, grid.rows * grid.cellSize);
    const rowSamples = getRowSamples(hotRowCount, grid.rows, grid.cellSize, params.crisp);
    for (let row = rowSubset.first, offset = 0; row < height; row += rowSubset.step) {
      const y = 3 * (height - 1 - row);
      if (y >= rowSamples.length) {
        fillWithFirstEntry(pixels, offset, width, colorLut);
        offset += 4 * width;
        continue;
      }
      const lowerRow = rowSamples[y] * (grid.columns + 2) + 1;
      const upperRow = rowSamples[y + 1] * (grid.columns + 2) + 1;
      for (let x = 0; x < columnSamples.length; x += 3, offset += 4) {
        const left = columnSamples[x];
        const right = columnSamples[x + 1];
        const lower = lerp(heat[lowerRow + left], heat[lowerRow + right], columnSamples[x + 2]);
        const upper = lerp(heat[upperRow + left], heat[upperRow + right], columnSamples[x + 2]);
        writeLutEntry(pixels, offset, colorLut, Math.round(lerp(lower, upper, rowSamples[y + 2])), 0);
      }
    }
  };
};
