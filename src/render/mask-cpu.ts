import type { RowSubset } from '../effects/common/cpu-effect.ts';
import type { Frame } from '../scene/frame.ts';
import type { ValidatedLayer } from '../scene/layer.ts';
import { evaluateShapeSdf, SdfSample } from '../shapes/sdf-cpu.ts';
import { ShapeList } from '../shapes/shape-list.ts';
import { memoizeLast } from '../util/memoize.ts';
import { clamp, lerp, smoothstep } from '../util/scalar.ts';
import { getMaskInputs, layOutMaskShape, type MaskInputs } from './mask.ts';

function getCoverage(depth: number, feather: number): number {
  const ramp = clamp((depth + 0.5) / (feather + 1), 0, 1);
  return lerp(ramp, smoothstep(0, 1, ramp), Math.min(feather, 1));
}

/** The reference for `createGpuMaskRenderer`. Its function gives one byte of coverage for each pixel of `rows`. */
export function createCpuMaskRenderer(): (frame: Frame<ValidatedLayer>, rows: RowSubset) => Uint8ClampedArray {
  const shapeList = new ShapeList();
  const sample = new SdfSample();

  const renderMask = memoizeLast(({ first, step }: RowSubset, inputs: MaskInputs) => {
    const [shapes, feather, isInverted, width, height] = inputs;
    const mask = new Uint8ClampedArray(width * Math.ceil((height - first) / step));
    shapeList.set(shapes, Math.min(width, height));
    shapes.forEach((shape, index) => {
      const { center, bounds, box } = layOutMaskShape(shape, width, height);
      for (let row = first, rowOffset = 0; row < bounds[3]; row += step, rowOffset += width) {
        for (let column = bounds[0]; row >= bounds[1] && column < bounds[2]; column++) {
          const x = column + 0.5 - center[0];
          const y = row + 0.5 - center[1];
          evaluateShapeSdf(sample, shapeList, index, x, y);
          const boxCoverage =
            getCoverage(box[2] - Math.abs(box[0] * x + box[1] * y), feather) *
            getCoverage(box[3] - Math.abs(box[0] * y - box[1] * x), feather);
          const coverage = Math.min(getCoverage(-sample.value, feather), boxCoverage);
          mask[rowOffset + column] += coverage * (feather > 0 ? 255 - mask[rowOffset + column] : 255);
        }
      }
    });
    return isInverted ? mask.map((coverage) => 255 - coverage) : mask;
  });
  return (frame, rows) => renderMask(rows, getMaskInputs(frame));
}
