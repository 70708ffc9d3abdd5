import { SdfSample } from '../../shapes/sdf-cpu.ts';
import { clamp } from '../../util/scalar.ts';
import { ensureCapacity } from '../../util/typed-arrays.ts';
import { getEquivalentRadius } from './equivalent-radius.ts';
import type { SourceBufferBuilder } from './source-buffer-builder.ts';
import { accumulateColor, HALF_POWER, SHAPE_INDEX, STRENGTH, X, Y } from './source-list.ts';

/** These two keep the field finite at a source's centre. */
export const MIN_DISTANCE_SQUARED = 1e-4;
const MAX_SOURCE_FIELD = 2 ** 40;

/** Returns (`strength` / `distanceSquared`) ^ `halfPower`, with the sign of `strength`. */
export function evaluateKernel(strength: number, distanceSquared: number, halfPower: number): number {
  const field = strength * (1 / Math.max(distanceSquared, MIN_DISTANCE_SQUARED));
  return halfPower === 1 ? field : Math.sign(field) * Math.min(Math.abs(field) ** halfPower, MAX_SOURCE_FIELD);
}

/** Evaluates the field on the CPU. The properties hold the result of the last `sampleAt`, in pixel units. */
export interface FieldSampler {
  readonly field: number;
  readonly gradientX: number;
  readonly gradientY: number;
  sampleAt(x: number, y: number): void;
  /** The premultiplied colour of the sources at the last sample. The next call overwrites it. */
  blendColors(): Float64Array;
}

/** Direct summation over every source: the reference for the multilevel field. */
export class FieldEvaluator implements FieldSampler {
  field = 0;
  gradientX = 0;
  gradientY = 0;

  readonly #builder: SourceBufferBuilder;
  readonly #radius = new SdfSample();
  readonly #color = new Float64Array(4);
  /** Each source's field at the last point. */
  #fields = new Float64Array();

  constructor(builder: SourceBufferBuilder) {
    this.#builder = builder;
  }

  sampleAt(x: number, y: number): void {
    const { geometry, falloffAttributes, count } = this.#builder.sources;
    this.#fields = ensureCapacity(this.#fields, count);
    const fields = this.#fields;
    let field = 0;
    let gradientX = 0;
    let gradientY = 0;
    for (let source = 0, offset = 0; source < count; source++, offset += 4) {
      let dx = x - geometry[offset + X];
      let dy = y - geometry[offset + Y];
      let distanceSquared = dx * dx + dy * dy;
      if (falloffAttributes[offset + SHAPE_INDEX] >= 0) {
        const radius = getEquivalentRadius(
          this.#radius,
          this.#builder.shapes,
          falloffAttributes[offset + SHAPE_INDEX],
          dx,
          dy,
        );
        distanceSquared = radius.value * radius.value;
        dx = radius.value * radius.gradientX;
        dy = radius.value * radius.gradientY;
      }
      const inverse = 1 / Math.max(distanceSquared, MIN_DISTANCE_SQUARED);
      const halfPower = falloffAttributes[offset + HALF_POWER];
      const sourceField = evaluateKernel(geometry[offset + STRENGTH], distanceSquared, halfPower);
      fields[source] = sourceField;
      field += sourceField;
      gradientX -= 2 * halfPower * sourceField * inverse * dx;
      gradientY -= 2 * halfPower * sourceField * inverse * dy;
    }
    this.field = field;
    this.gradientX = gradientX;
    this.gradientY = gradientY;
  }

  /** Blends the sources that have the field's sign, each weighted by (f / (1 + f))² for its field f. */
  blendColors(): Float64Array {
    const { packedColors, count } = this.#builder.sources;
    const fields = this.#fields;
    const isNegative = this.field < 0;
    const color = this.#color.fill(0);
    let totalWeight = 0;
    for (let source = 0; source < count; source++) {
      const sourceField = fields[source];
      if (sourceField < 0 !== isNegative) continue;
      const saturatedField = sourceField / (1 + Math.abs(sourceField));
      const weight = saturatedField * saturatedField;
      accumulateColor(color, 0, packedColors[source], weight);
      totalWeight += weight;
    }
    return resolveColorSum(color, totalWeight);
  }
}

/** Converts a weighted sum of linear premultiplied colours to their mean in premultiplied sRGB, in place. */
export function resolveColorSum(color: Float64Array, totalWeight: number): Float64Array {
  const scale = 1 / (totalWeight + 1e-30);
  const alpha = clamp(color[3] * scale, 0, 1);
  for (let channel = 0; channel < 3; channel++)
    color[channel] = Math.sqrt(clamp(color[channel] * scale, 0, alpha) * alpha);
  color[3] = alpha;
  return color;
}
