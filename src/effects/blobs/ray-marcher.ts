import { clamp } from '../../util/scalar.ts';
import { BlobFieldEvaluator } from './field-cpu.ts';
import type { SphereBufferBuilder } from './sphere-buffer-builder.ts';

const MAX_STEP_COUNT = 200;

/** The distance of the near plane from the eye. */
const MIN_T = 0.05;

/** The march of `shaders/blobs/march.glsl` and `surface.glsl`, which describe the method. */
export class RayMarcher {
  readonly field: BlobFieldEvaluator;
  readonly direction = [0.5, 0, 0];
  /** The position and the ray parameter of the last sample. */
  readonly point = [0.5, 0, 0];
  t = 0.5;
  readonly #spheres: SphereBufferBuilder;
  #nextT = 0.5;
  #endT = 0.5;
  #stepCount = 0;
  #maxBackwardStep = 0.5;
  // The `StepEstimate` of the last sample.
  #maxStep = 0.5;
  #nextStep = 0.5;
  #stepToMinimum = 0.5;
  #penetration = 0.5;

  constructor(spheres: SphereBufferBuilder) {
    this.#spheres = spheres;
    this.field = new BlobFieldEvaluator(spheres);
  }

  /** Starts the ray through the pixel coordinates (`x`, `y`), limited to the range from `minT` to `maxT`. */
  startRay(x: number, y: number, minT: number, maxT: number): void {
    const { camera, grid } = this.#spheres;
    camera.writeRayDirection(this.direction, x, y);
    this.#nextT = Math.max(minT, MIN_T);
    this.#endT = maxT;
    this.#stepCount = 0;
    this.#maxBackwardStep = 1;
    for (let axis = 0; axis < 3; axis++) {
      const inverse = 1 / (this.direction[axis] + 1e-12);
      const first = (grid.origin[axis] - camera.eye[axis]) * inverse;
      const second = first + grid.extent[axis] * inverse;
      this.#nextT = Math.max(this.#nextT, Math.min(first, second));
      this.#endT = Math.min(this.#endT, Math.max(first, second));
    }
  }

  /** Advances to the next surface and returns its coverage of the pixel, or 0 at the end of the ray. */
  findNextSurface(): number {
    let hasReversed = false;
    while (this.#nextT < this.#endT && this.#stepCount++ < MAX_STEP_COUNT) {
      this.#sampleNextPoint();
      const pixelWidth = this.#spheres.camera.pixelSize * this.t;
      const [maxStep, maxBackwardStep] = [this.#maxStep, this.#maxBackwardStep];
      const isRefining: boolean =
        hasReversed ||
        (this.#penetration > -0.1 * maxStep - pixelWidth && (this.#stepToMinimum > 0 || maxBackwardStep > 0));
      const step: number = isRefining
        ? clamp(this.#nextStep, -maxBackwardStep, hasReversed ? maxBackwardStep : 1)
        : maxStep;
      const tolerance = this.#penetration < -1.5 * pixelWidth ? 0.4 : 0.005;
      if (isRefining && Math.abs(step) < tolerance * maxStep) {
        this.#nextT += Math.max(this.#stepToMinimum, 0) + 0.6 * maxStep;
        this.#maxBackwardStep = 0;
        hasReversed = false;
        const coverage = Math.min(this.#penetration / pixelWidth + 0.5, 1);
        if (coverage > 0) return coverage;
      } else {
        hasReversed ||= step < 0;
        this.#maxBackwardStep = hasReversed ? 0.7 * Math.abs(step) : this.#stepToMinimum > 0 ? step : 0;
        this.#nextT += step;
      }
    }
    return 0;
  }

  /** Writes the range of `t` in which a cone around the started ray, of `radiusInPixels`, is near a surface. */
  writeConeRange(ranges: Float64Array, offset: number, radiusInPixels: number): void {
    let minT = Infinity;
    let maxT = 0;
    while (this.#nextT < this.#endT) {
      this.#sampleNextPoint();
      const radius = radiusInPixels * this.#spheres.camera.pixelSize * this.t;
      if (this.field.minDistanceSquared < 1.5 * radius * radius || this.#penetration > -radius) {
        minT = Math.min(minT, this.t - radius);
        maxT = this.t + this.#maxStep + 1.5 * radius;
      }
      // Inside a surface, the cone has no far limit.
      if (this.field.value > 1 || this.#stepCount++ > MAX_STEP_COUNT) {
        minT = Math.min(minT, this.t);
        maxT = Infinity;
        break;
      }
      this.#nextT += Math.max(this.#maxStep, 0.3 * radius);
    }
    ranges[offset] = minT;
    ranges[offset + 1] = maxT;
  }

  #sampleNextPoint(): void {
    const { field, point, direction } = this;
    const { eye } = this.#spheres.camera;
    this.t = this.#nextT;
    for (let axis = 0; axis < 3; axis++) point[axis] = eye[axis] + this.t * direction[axis];
    const value = field.sampleField(point[0], point[1], point[2], direction);
    const maxStep = Math.sqrt(field.minDistanceSquared) * clamp(1.5 - 1.2 * value, 0.3, 0.6) + 1e-4;
    this.#maxStep = this.#nextStep = this.#stepToMinimum = maxStep;
    this.#penetration = -1;
    if (value < 0.2) return;

    const { gradient } = field;
    const inverseSquared = 1 / (value * value);
    const firstDerivative =
      -(gradient[0] * direction[0] + gradient[1] * direction[1] + gradient[2] * direction[2]) * inverseSquared;
    const curvature = 2 * firstDerivative ** 2 * value - field.secondDerivative * inverseSquared;
    const gradientLength = Math.sqrt(gradient[0] ** 2 + gradient[1] ** 2 + gradient[2] ** 2) * inverseSquared + 1e-6;
    const excess = 1 / value - 1;
    const stepToMinimum = clamp(-firstDerivative / Math.max(curvature, 1e-6), -maxStep, maxStep);
    const discriminant = firstDerivative ** 2 - 2 * curvature * excess;
    const denominator = discriminant > 0 ? Math.sqrt(discriminant) - firstDerivative : 0;
    this.#nextStep = clamp(
      denominator > 0 ? (2 * excess) / denominator : excess < 0 ? -maxStep : stepToMinimum,
      -maxStep,
      maxStep,
    );
    this.#stepToMinimum = stepToMinimum;
    this.#penetration =
      -(excess + stepToMinimum * (firstDerivative + 0.5 * curvature * stepToMinimum)) / gradientLength;
  }
}
