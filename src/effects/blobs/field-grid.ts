/** The number of nodes of the far-field grid stays near the cube of this. */
const MAX_MEAN_SIZE = 56;

/** A sphere's squared cutoff radius is at least this × |strength|, as in `shaders/blobs/spheres.glsl`. */
export const CUTOFF_PER_STRENGTH = 12;

/** The minimum cutoff radius in grid spacings. Each node sums all spheres, so a small count affords a finer grid. */
export function getNodesPerCutoff(sphereCount: number): number {
  return 2.9 + 1.8 / (1 + sphereCount / 40);
}

/**
 * `spans` are the extents of the sphere centres on each axis. Normally the spacing depends only on the count and the
 * layout's `scale`, so that the interpolation error does not move with the spheres.
 */
export function getGridSpacing(
  sphereCount: number,
  scale: number,
  spans: readonly number[],
  totalStrength: number,
): number {
  const volume = spans.reduce((product, span) => product * (span + 2 * Math.sqrt(totalStrength)), 1);
  return Math.max(
    (0.46 * scale) / Math.cbrt(sphereCount + 4) / getNodesPerCutoff(sphereCount),
    Math.cbrt(volume) / MAX_MEAN_SIZE,
  );
}

/** An axis-aligned box that contains the whole isosurface, and the far-field grid over it. */
export class FieldGrid {
  readonly origin = [0, 0, 0];
  readonly extent = [1, 1, 1];
  /** The number of nodes on each axis. */
  readonly size = [2, 2, 2];
  spacing = 1;
  /** The lower limit of a sphere's squared cutoff radius. */
  minCutoffSquared = 1;

  /** `geometry` has x, y, z and strength for each of `count` spheres. */
  fit(geometry: Float32Array, count: number, scale: number): void {
    const [min, max] = [0, 1].map(() => [0.5, 0.5, 0.5]);
    let totalStrength = 0;
    for (let offset = 0; offset < 4 * count; offset += 4) {
      totalStrength += Math.max(geometry[offset + 3], 0);
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], geometry[offset + axis]);
        max[axis] = Math.max(max[axis], geometry[offset + axis]);
      }
    }
    const spacing = getGridSpacing(
      count,
      scale,
      max.map((value, axis) => value - min[axis]),
      totalStrength,
    );
    this.spacing = spacing;
    this.minCutoffSquared = (getNodesPerCutoff(count) * spacing) ** 2;

    for (let axis = 0; axis < 3; axis++) {
      /** An upper bound of the field on the plane of the nodes with `index`. */
      const getMaxField = (index: number): number => {
        let field = 0;
        for (let offset = 0; offset < 4 * count; offset += 4) {
          field += Math.max(geometry[offset + 3], 1e-12) / (geometry[offset + axis] - index * spacing) ** 2;
        }
        return field;
      };
      let [first, last] = [Math.floor(min[axis] / spacing), Math.ceil(max[axis] / spacing)];
      while (getMaxField(first) > 1) first--;
      while (getMaxField(last) > 1) last++;
      this.origin[axis] = (first - 1) * spacing;
      this.size[axis] = last - first + 3;
      this.extent[axis] = (last - first + 2) * spacing;
    }
  }

  getCutoffSquared(strength: number): number {
    return Math.max(this.minCutoffSquared, CUTOFF_PER_STRENGTH * Math.abs(strength));
  }
}
