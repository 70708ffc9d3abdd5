import { type Ring, transformRings } from '../contours/ring.ts';
import { simplifyRings } from '../contours/simplify.ts';
import { traceValues } from '../contours/trace.ts';
import {
  constantIntegerSchema,
  constantNumberSchema,
  optional,
  predicateSchema,
  withDefault,
} from '../schema/primitives.ts';
import { type Inputs, throwValidationError, validateObject } from '../schema/validation.ts';

/** Closed rings, each a flat list x, y, x, y, … With y downward, outer rings are clockwise and holes counter-clockwise. */
export interface Rings {
  readonly rings: readonly Ring[];
  /** The size of the traced area. */
  readonly width?: number;
  readonly height?: number;
}

export const MAX_SAMPLE_COUNT = 2 ** 27;
const BISECTION_COUNT = 22;

/** The maximum distance that simplification may move a ring, in the ring's units. */
export const toleranceSchema = optional(constantNumberSchema(0, 1e6));

const sideSchema = constantIntegerSchema(1, MAX_SAMPLE_COUNT);
const gridOptions = {
  width: sideSchema,
  height: sideSchema,
  level: withDefault(predicateSchema<number>('a finite number', Number.isFinite), 0),
  tolerance: toleranceSchema,
};
const functionOptions = { ...gridOptions, step: withDefault(constantNumberSchema(0.01, 1e6), 1) };

function validateSampleCount(count: number): number {
  return count <= MAX_SAMPLE_COUNT
    ? count
    : throwValidationError('The grid', `at most ${MAX_SAMPLE_COUNT} samples`, count);
}

function applyTolerance(rings: Ring[], tolerance?: number): Ring[] {
  return tolerance ? simplifyRings(rings, () => tolerance) : rings;
}

/** Traces the samples at or above `level`. Sample (i, j) is `values[j * width + i]`, at x = i and y = j. */
export function traceGrid(values: ArrayLike<number>, options: Inputs<typeof gridOptions>): Rings {
  const { width, height, level, tolerance } = validateObject(gridOptions, options, 'options');
  if (values?.length !== validateSampleCount(width * height)) {
    throwValidationError('values.length', `${width * height}, for ${width}×${height}`, values?.length);
  }
  return {
    rings: applyTolerance(traceValues(values, width, height, level), tolerance),
    width: width - 1,
    height: height - 1,
  };
}

/** Traces where `field(x, y)` is at or above `level`, from (0, 0) to (width, height), with a sample every `step`. */
export function traceFunction(field: (x: number, y: number) => number, options: Inputs<typeof functionOptions>): Rings {
  if (typeof field !== 'function') throwValidationError('field', 'a function of x and y', field);
  const { width, height, step, level, tolerance } = validateObject(functionOptions, options, 'options');
  const [columnCount, rowCount] = [Math.ceil(width / step) + 1, Math.ceil(height / step) + 1];
  const scaleCoordinate = (value: number, axis: number): number =>
    axis ? (value * height) / (rowCount - 1) : (value * width) / (columnCount - 1);
  const sampleField = (column: number, row: number): number =>
    field(scaleCoordinate(column, 0), scaleCoordinate(row, 1));
  const values = new Float64Array(validateSampleCount(columnCount * rowCount)).map((_, index) =>
    sampleField(index % columnCount, Math.floor(index / columnCount)),
  );
  const rings = traceValues(values, columnCount, rowCount, level, {
    getCellCenterValue: (column, row) => sampleField(column + 0.5, row + 0.5),
    // Bisection, because a function may be far from linear between two samples.
    findCrossing(column, row, outwardX, outwardY) {
      let fraction = 0.5;
      for (let i = 0, delta = 0.25; i < BISECTION_COUNT; i++, delta /= 2) {
        fraction += sampleField(column + fraction * outwardX, row + fraction * outwardY) >= level ? delta : -delta;
      }
      return fraction;
    },
  });
  return { rings: applyTolerance(transformRings(rings, scaleCoordinate), tolerance), width, height };
}
