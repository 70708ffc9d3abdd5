import { BLOB_STRENGTH, type SphereBufferBuilder } from './sphere-buffer-builder.ts';

const NO_DIRECTION = [0.5, 0, 0];

/** The field f(p) = Σ sᵢ / |p − cᵢ|², by direct summation over all spheres, as in `shaders/blobs/direct-field.glsl`. */
export class BlobFieldEvaluator {
  value = 0.5;
  readonly gradient = [0.5, 0, 0];
  /** Along the `direction` of the last sample. */
  secondDerivative = 0.5;
  /** The squared distance to the nearest centre. */
  minDistanceSquared = 0.5;
  readonly #spheres: SphereBufferBuilder;

  constructor(spheres: SphereBufferBuilder) {
    this.#spheres = spheres;
  }

  /** Sets all fields, and returns `value`. `direction` is a unit vector. */
  sampleField(x: number, y: number, z: number, direction: readonly number[] = NO_DIRECTION): number {
    const { geometry, count } = this.#spheres;
    const directionX = direction[0];
    const directionY = direction[1];
    const directionZ = direction[2];
    let value = 0;
    let gradientX = 0;
    let gradientY = 0;
    let gradientZ = 0;
    let secondDerivative = 0;
    let minDistanceSquared = 1e9;
    for (let offset = 0; offset < 4 * count; offset += 4) {
      const dx = x - geometry[offset];
      const dy = y - geometry[offset + 1];
      const dz = z - geometry[offset + 2];
      const distanceSquared = dx * dx + dy * dy + dz * dz + 1e-10;
      const inverse = 1 / distanceSquared;
      const term = geometry[offset + BLOB_STRENGTH] * inverse;
      const derivative = -2 * term * inverse;
      const projection = dx * directionX + dy * directionY + dz * directionZ;
      value += term;
      gradientX += derivative * dx;
      gradientY += derivative * dy;
      gradientZ += derivative * dz;
      secondDerivative += derivative * (1 - 4 * projection * projection * inverse);
      if (distanceSquared < minDistanceSquared) minDistanceSquared = distanceSquared;
    }
    this.value = value;
    this.gradient[0] = gradientX;
    this.gradient[1] = gradientY;
    this.gradient[2] = gradientZ;
    this.secondDerivative = secondDerivative;
    this.minDistanceSquared = minDistanceSquared;
    return value;
  }

  /**
   * Writes the linear colour at `point` to `albedo`, and returns the ambient occlusion around `direction`, as in
   * `shaders/blobs/spheres.glsl`.
   */
  sampleSurface(albedo: number[], point: readonly number[], direction: readonly number[]): number {
    const { geometry, colors, count, meanColor, grid } = this.#spheres;
    let totalWeight = 0.002;
    let occlusion = 0;
    for (let channel = 0; channel < 3; channel++) albedo[channel] = totalWeight * meanColor[channel];
    for (let offset = 0; offset < 4 * count; offset += 4) {
      const dx = geometry[offset] - point[0];
      const dy = geometry[offset + 1] - point[1];
      const dz = geometry[offset + 2] - point[2];
      const strength = geometry[offset + BLOB_STRENGTH];
      const distanceSquared = dx * dx + dy * dy + dz * dz + 1e-10;
      const cutoffSquared = grid.getCutoffSquared(strength);
      if (strength <= 0 || distanceSquared >= cutoffSquared) continue;
      const weight = strength * (1 - distanceSquared / cutoffSquared) ** 2;
      const cosine = (dx * direction[0] + dy * direction[1] + dz * direction[2]) / Math.sqrt(distanceSquared) + 0.35;
      totalWeight += weight / distanceSquared;
      if (cosine > 0) occlusion += (weight / cutoffSquared) * cosine * cosine;
      for (let channel = 0; channel < 3; channel++)
        albedo[channel] += (weight / distanceSquared) * colors[offset + channel];
    }
    for (let channel = 0; channel < 3; channel++) albedo[channel] /= totalWeight;
    return occlusion;
  }
}
