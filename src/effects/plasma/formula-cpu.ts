import { TAU } from '../../util/scalar.ts';
import { type CpuLayerRendererFactory, getDitherOffset } from '../common/cpu-effect.ts';
import {
  createSineTable,
  getFormulaAngle,
  getFormulaTransform,
  getTableIndex,
  WARP_AMPLITUDE,
  WARP_FREQUENCY,
} from './formula.ts';
import type { PlasmaParams } from './schema.ts';
import { transformPoint } from './transform.ts';

const SINE_TABLE = createSineTable();

const TRIG_FUNCTIONS = {
  exact: { sin: Math.sin, cos: Math.cos },
  table: {
    sin: (angle: number): number => SINE_TABLE[4 * getTableIndex(angle)],
    cos: (angle: number): number => SINE_TABLE[4 * getTableIndex(angle) + 1],
  },
};

export const createFormulaRenderer: CpuLayerRendererFactory<PlasmaParams> = () => (frame, pixels, rows) => {
  const { params, width, height } = frame;
  const { coefficients, gain, warp, cellSize } = params;
  const isClassic = params.style === 'classic';
  const terms = params.terms.map((name) => TRIG_FUNCTIONS[isClassic ? 'table' : 'exact'][name]);
  const t = getFormulaAngle(frame);
  const transform = getFormulaTransform(frame);
  const point = [0.5, 0.5];
  pixels.fill(255);

  for (let channel = 0; channel < 3; channel++) {
    const [evaluateFrequency, evaluateTermX, evaluateTermY] = terms.slice(3 * channel);
    const shift = channel === 1 ? -t : t;
    // Both depend on x alone, which without rotation or warp is constant along a row.
    let previousX = Number.NaN;
    let frequency = 0;
    let termX = 0;
    for (let row = rows.first, offset = channel; row < height; row += rows.step) {
      const top = row - (row % cellSize);
      for (let column = 0; column < width; column++, offset += 4) {
        transformPoint(point, transform, column - (column % cellSize), top);
        let y = point[0];
        let x = point[1];
        if (warp > 0) {
          const warpedX = x + warp * WARP_AMPLITUDE * Math.sin(TAU * WARP_FREQUENCY * y + t);
          y += warp * WARP_AMPLITUDE * Math.sin(TAU * WARP_FREQUENCY * x - t);
          x = warpedX;
        }
        if (x !== previousX) {
          previousX = x;
          frequency = coefficients[channel] * evaluateFrequency(x + t);
          termX = evaluateTermX(frequency * x + shift);
        }
        const level = gain * Math.abs(termX + evaluateTermY(frequency * y - shift));
        pixels[offset] = isClassic ? Math.trunc(level) : level + getDitherOffset(column, row);
      }
    }
  }
};
