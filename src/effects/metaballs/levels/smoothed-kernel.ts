import { evaluateKernel } from '../field-evaluator.ts';

/** Mirrors `evaluateSmoothedKernel` in `shaders/metaballs/sources.glsl`, with the sign of the strength. */
export class SmoothedKernel {
  value = 0;
  /** With respect to the squared distance. */
  derivative = 0;

  /** `cutoff` is 1/r² for the cutoff radius r; 0 gives a kernel of 0. Returns `value`. */
  evaluate(strength: number, distanceSquared: number, halfPower: number, cutoff: number): number {
    const ratio = distanceSquared * cutoff;
    const clampedRatio = Math.max(ratio, 1);
    const t = clampedRatio - ratio;
    const kernel = evaluateKernel(strength * cutoff, clampedRatio, halfPower);
    const second = t * (halfPower + 1);
    const third = t * (halfPower + 2);
    this.value = kernel * (1 + t * halfPower * (1 + second * (0.5 + third * (1 / 6))));
    this.derivative = ((-halfPower * kernel * cutoff) / clampedRatio) * (1 + second * (1 + third * 0.5));
    return this.value;
  }
}
