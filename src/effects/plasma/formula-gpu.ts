import fragment from '../../../shaders/plasma/formula.frag';
import { createVariantCache } from '../../gl/program.ts';
import { clamp, modulo, TAU } from '../../util/scalar.ts';
import type { GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import {
  createSineTable,
  getFormulaAngle,
  getFormulaTransform,
  getTableIndex,
  TABLE_SIZE,
  WARP_AMPLITUDE,
  WARP_FREQUENCY,
} from './formula.ts';
import type { PlasmaParams } from './schema.ts';
import type { TransformUniforms } from './transform.ts';

interface FormulaUniforms extends TransformUniforms {
  readonly uSineTable: WebGLTexture;
  readonly uCoefficients: readonly number[];
  readonly uTermPhases: readonly number[];
  readonly uAngles: readonly number[];
  readonly uGain: number;
  readonly uCellSize: number;
  readonly uWarp: readonly [amplitude: number, frequency: number];
}

const getProgram = createVariantCache<
  { CLASSIC: boolean; WARP: boolean; CELLS: boolean; POINTER: boolean },
  FormulaUniforms
>({ fragment });

/**
 * Converts `angle` to a fractional table index. A classic frame's angle lies on the boundary between two entries, as do
 * row 0 and column 0; the clamp keeps it on the side that float64 selects, by a margin that float32 can represent.
 */
function toTableCoord(angle: number): number {
  const index = getTableIndex(angle);
  return clamp((TABLE_SIZE * modulo(angle, TAU)) / TAU, index + 1e-4, index + 1 - 1e-4);
}

export const createFormulaRenderer: GpuLayerRendererFactory<PlasmaParams> = (resources) => {
  const sineTable = resources.createTexture('rgba32float');
  sineTable.uploadLookupTable(Float32Array.from(createSineTable()));

  return (frame, output) => {
    const { style, coefficients, terms, gain, warp, cellSize } = frame.params;
    const isClassic = style === 'classic';
    const angle = getFormulaAngle(frame);
    output.draw(getProgram({ CLASSIC: isClassic, WARP: warp > 0, CELLS: cellSize > 1, POINTER: !!frame.pointer }), {
      ...getFormulaTransform(frame),
      uSineTable: sineTable.handle,
      uCoefficients: coefficients,
      uTermPhases: terms.map((name) => (name === 'cos' ? 0.25 : 0)),
      uAngles: [angle, -angle].map((value) => (isClassic ? toTableCoord(value) : value / TAU)),
      uGain: gain,
      uCellSize: cellSize,
      uWarp: [warp * WARP_AMPLITUDE, WARP_FREQUENCY],
    });
  };
};
