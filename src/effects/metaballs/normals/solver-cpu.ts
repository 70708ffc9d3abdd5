// The CPU reference of the passes in shaders/metaballs/normals.
import type { Frame } from '../../../scene/frame.ts';
import { clamp } from '../../../util/scalar.ts';
import { getEdgeDistance } from '../edge-distance.ts';
import type { FieldSampler } from '../field-evaluator.ts';
import type { MetaballsParams } from '../schema.ts';
import { CpuGrid } from './grid-cpu.ts';
import { ITERATION_COUNT, type NormalLevel } from './levels.ts';

/** Keeps the centres of the last row and column of cells inside the canvas, where the sampler is valid. */
const EPSILON = 1e-3;
const BINOMIAL_WEIGHTS = [1, 3, 3, 1];
const estimate = new Float64Array(4);

function writeConstraints(
  { data, columnCount, rowCount }: CpuGrid,
  { params, width, height }: Frame<MetaballsParams>,
  sampler: FieldSampler,
  cellSize: number,
): void {
  for (let row = 0; row < rowCount; row++) {
    const y = Math.min((row + 0.5) * cellSize, height - EPSILON);
    for (let column = 0, offset = 4 * (rowCount - 1 - row) * columnCount; column < columnCount; column++, offset += 4) {
      sampler.sampleAt(Math.min((column + 0.5) * cellSize, width - EPSILON), y);
      const { field, gradientX, gradientY } = sampler;
      const distance = getEdgeDistance(sampler) / cellSize;
      const coverage = clamp(0.5 * distance + 0.5, 0, 1);
      const isBorder = column === 0 || row === 0 || column === columnCount - 1 || row === rowCount - 1;
      const borderWeight = isBorder ? (0.6 * coverage) / (field * field + 0.01) : 0;
      const weight = Math.max(Math.max(1 - 0.6 * distance * distance, 0) ** 2, borderWeight);
      const tilt =
        weight && weight * Math.sign(field) * (Math.abs(field) + 0.02) ** ((isBorder ? -1 : -0.6) / params.power);
      const scale = tilt / Math.sqrt(gradientX * gradientX + gradientY * gradientY + 1e-24);
      data[offset] = -scale * gradientX;
      data[offset + 1] = scale * gradientY;
      data[offset + 2] = weight;
      data[offset + 3] = coverage;
    }
  }
}

function restrictConstraints({ data, columnCount, rowCount }: CpuGrid, finer: CpuGrid): void {
  for (let row = 0, offset = 0; row < rowCount; row++) {
    for (let column = 0; column < columnCount; column++, offset += 4) {
      estimate.fill(0);
      for (let tap = 0; tap < 16; tap++) {
        const weight = BINOMIAL_WEIGHTS[tap & 3] * BINOMIAL_WEIGHTS[tap >> 2];
        const source = finer.getOffset(2 * column + (tap & 3) - 1, 2 * row + (tap >> 2) - 1);
        for (let channel = 0; channel < 4; channel++) estimate[channel] += weight * finer.data[source + channel];
      }
      for (let channel = 0; channel < 4; channel++)
        data[offset + channel] = estimate[channel] / (channel < 3 ? 32 : 64);
    }
  }
}

/** With a `shadowWeight`, `solution` is that of the next coarser level, and is prolonged. */
function relaxSolution(target: CpuGrid, solution: CpuGrid, constraints: CpuGrid, shadowWeight?: number): void {
  const { data, columnCount, rowCount } = target;
  const previous = solution.data;
  for (let row = 0, offset = 0; row < rowCount; row++) {
    for (let column = 0; column < columnCount; column++, offset += 4) {
      if (shadowWeight === undefined) {
        const left = solution.getOffset(column - 1, row);
        const right = solution.getOffset(column + 1, row);
        const below = solution.getOffset(column, row - 1);
        const above = solution.getOffset(column, row + 1);
        for (let i = 0; i < 4; i++)
          estimate[i] = 0.25 * (previous[left + i] + previous[right + i] + previous[below + i] + previous[above + i]);
        estimate[3] += 0.15 * (previous[above + 3] - previous[below + 3]);
      } else {
        solution.sample(estimate, 0.5 * (column + 0.5), 0.5 * (row + 0.5));
        estimate[3] += shadowWeight * constraints.data[offset + 3];
      }
      const totalWeight = 1 + constraints.data[offset + 2];
      data[offset] = (estimate[0] + constraints.data[offset]) / totalWeight;
      data[offset + 1] = (estimate[1] + constraints.data[offset + 1]) / totalWeight;
      data[offset + 3] = estimate[3];
    }
  }
}

/** Runs the solver of `levels.ts`, and returns the finest grid of the solution. The next call overwrites it. */
export type CpuNormalSolver = (
  frame: Frame<MetaballsParams>,
  sampler: FieldSampler,
  levels: readonly NormalLevel[],
) => CpuGrid;

export function createCpuNormalSolver(): CpuNormalSolver {
  /** Per level: the constraints, then two grids that the iterations alternate between. */
  const grids: CpuGrid[][] = [];
  const zeroSolution = new CpuGrid();

  return (frame, sampler, levels) => {
    levels.forEach(({ cellSize, columnCount, rowCount }, index) => {
      grids[index] ??= [new CpuGrid(), new CpuGrid(), new CpuGrid()];
      for (const grid of grids[index]) grid.resize(columnCount, rowCount);
      if (index > 0) restrictConstraints(grids[index][0], grids[index - 1][0]);
      else writeConstraints(grids[0][0], frame, sampler, cellSize);
    });
    return levels.reduceRight((coarserSolution, { shadowWeight }, index) => {
      const [constraints, ...solutions] = grids[index];
      relaxSolution(solutions[0], coarserSolution, constraints, shadowWeight);
      for (let i = 1; i <= ITERATION_COUNT; i++) relaxSolution(solutions[i % 2], solutions[(i - 1) % 2], constraints);
      return solutions[ITERATION_COUNT % 2];
    }, zeroSolution);
  };
}
