import { BlobFieldEvaluator } from '../effects/blobs/field-cpu.ts';
import { schema as blobsSchema } from '../effects/blobs/schema.ts';
import { BLOB_STRENGTH, SphereBufferBuilder } from '../effects/blobs/sphere-buffer-builder.ts';
import type { Scene } from '../scene/validate.ts';
import { timeSchema } from '../schema/animated.ts';
import { constantIntegerSchema, constantNumberSchema, withDefault } from '../schema/primitives.ts';
import { type Inputs, validateObject } from '../schema/validation.ts';
import { linearizeField } from './linearize-field.ts';
import { type CubicGrid, type ImplicitSurface, type Mesh, polygonize } from './marching-cubes/polygonize.ts';
import { createSingleLayerEvaluator } from './single-layer.ts';

/** The limits on the cells across the surface's bounds: relative to `resolution`, and absolute. */
const MAX_CELL_COUNT_RATIO = 4;
const MAX_CELL_COUNT = 768;

const meshOptions = {
  resolution: withDefault(constantIntegerSchema(1, 512), 64),
  time: withDefault(timeSchema, 0),
  /** The width ÷ height of the canvas over which the moving spheres spread. */
  aspectRatio: withDefault(constantNumberSchema(1e-4, 1e4), 1),
};

/** Interval bounds of the field within a sphere. Distant blobs add a linear term, whose gradients mostly cancel. */
function mayContainThreshold(
  { geometry, count }: SphereBufferBuilder,
  x: number,
  y: number,
  z: number,
  radius: number,
): boolean {
  let minField = 0;
  let maxField = 0;
  let gradientX = 0;
  let gradientY = 0;
  let gradientZ = 0;
  for (let offset = 0; offset < 4 * count; offset += 4) {
    const strength = geometry[offset + BLOB_STRENGTH];
    const dx = x - geometry[offset];
    const dy = y - geometry[offset + 1];
    const dz = z - geometry[offset + 2];
    const distanceSquared = dx * dx + dy * dy + dz * dz;
    if (distanceSquared > 16 * radius * radius) {
      const inverse = 1 / distanceSquared;
      const term = strength * inverse;
      const taylorRemainder = 4.5 * Math.abs(term) * radius * radius * inverse;
      minField += term - taylorRemainder;
      maxField += term + taylorRemainder;
      gradientX -= 2 * term * inverse * dx;
      gradientY -= 2 * term * inverse * dy;
      gradientZ -= 2 * term * inverse * dz;
    } else {
      const nearestTerm = strength / (Math.max(Math.sqrt(distanceSquared) - radius, 0) ** 2 + 1e-10);
      const farthestTerm = strength / (Math.sqrt(distanceSquared) + radius) ** 2;
      minField += Math.min(nearestTerm, farthestTerm);
      maxField += Math.max(nearestTerm, farthestTerm);
    }
  }
  const linearRange = radius * Math.sqrt(gradientX * gradientX + gradientY * gradientY + gradientZ * gradientZ) + 1e-4;
  return minField - linearRange <= 1 && maxField + linearRange >= 1;
}

function createBlobSurface(spheres: SphereBufferBuilder): ImplicitSurface {
  const evaluator = new BlobFieldEvaluator(spheres);
  return {
    getValue: (x, y, z) => linearizeField(evaluator.sampleField(x, y, z)),
    mayIntersectSphere: (x, y, z, radius) => mayContainThreshold(spheres, x, y, z, radius),
    writeNormal(normals, offset, x, y, z) {
      evaluator.sampleField(x, y, z);
      const { gradient } = evaluator;
      const length = Math.sqrt(gradient[0] ** 2 + gradient[1] ** 2 + gradient[2] ** 2);
      for (let axis = 0; axis < 3; axis++)
        normals[offset + axis] = length ? -gradient[axis] / length : Number(axis === 0);
    },
  };
}

/** The field is below 1 wherever every positive centre is farther away than √(total positive strength). */
function createEnclosingGrid({ geometry, count }: SphereBufferBuilder, resolution: number): CubicGrid {
  const min = [0.5, 0.5, 0.5];
  const max = [0.5, 0.5, 0.5];
  let totalStrength = 0;
  for (let offset = 0; offset < 4 * count; offset += 4) {
    if (geometry[offset + BLOB_STRENGTH] <= 0) continue;
    totalStrength += geometry[offset + BLOB_STRENGTH];
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], geometry[offset + axis]);
      max[axis] = Math.max(max[axis], geometry[offset + axis]);
    }
  }
  const margin = 1.001 * Math.sqrt(totalStrength);
  const extent = Math.max(...max.map((value, axis) => value - min[axis])) + 2 * margin;
  const cellSize = Math.max(1 / resolution, extent / Math.min(MAX_CELL_COUNT_RATIO * resolution, MAX_CELL_COUNT));
  // The origin is a multiple of the cell size, so that samples do not move between the frames of an animation.
  const origin = min.map((value) => cellSize * Math.floor((value - margin) / cellSize));
  return { origin, cellSize, cellCount: Math.ceil(extent / cellSize) + 1 };
}

/** The complete, watertight surface of a blobs layer at one time, in the coordinates of its sources. */
export function mesh(layer: Scene, options: Inputs<typeof meshOptions> = {}): Mesh {
  const { resolution, time, aspectRatio } = validateObject(meshOptions, options, 'options');
  const spheres = new SphereBufferBuilder();
  spheres.update(createSingleLayerEvaluator(layer, blobsSchema)({ time, width: aspectRatio, height: 1 }));
  return polygonize(createBlobSurface(spheres), createEnclosingGrid(spheres, resolution));
}
