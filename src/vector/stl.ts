import { vec3 } from 'gl-matrix';
import { constantNumberSchema, withDefault } from '../schema/primitives.ts';
import { type Inputs, throwValidationError, validateObject } from '../schema/validation.ts';
import type { Mesh } from './marching-cubes/polygonize.ts';

const HEADER_BYTE_LENGTH = 84;
const TRIANGLE_BYTE_LENGTH = 50;

const stlOptions = {
  /** The length of the unit cube's side. Slicers interpret it as millimetres. */
  scale: withDefault(constantNumberSchema(1e-6, 1e6), 1),
};

/** Encodes a mesh as binary STL, rotated for slicers: the picture's right is +x, its depth +y and its top +z. */
export function toStl(mesh: Mesh, options: Inputs<typeof stlOptions> = {}): Uint8Array<ArrayBuffer> {
  const { scale } = validateObject(stlOptions, options, 'options');
  if (!mesh?.positions || mesh.indices?.length % 3 !== 0) throwValidationError('mesh', 'a result of mesh()', mesh);
  const { positions, indices } = mesh;
  const triangleCount = indices.length / 3;
  const bytes = new Uint8Array(HEADER_BYTE_LENGTH + TRIANGLE_BYTE_LENGTH * triangleCount);
  const view = new DataView(bytes.buffer);
  new TextEncoder().encodeInto('Glowfield blobs', bytes);
  view.setUint32(HEADER_BYTE_LENGTH - 4, triangleCount, true);
  const record = [0, 1, 2, 3].map(() => [0, 0, 0]);
  const [normal, ...vertices] = record;
  const edge = [0, 0, 0];
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    for (let corner = 0; corner < 3; corner++) {
      const offset = 3 * indices[3 * triangle + corner];
      vec3.set(vertices[corner], positions[offset], positions[offset + 2], 1 - positions[offset + 1]);
      vec3.scale(vertices[corner], vertices[corner], scale);
    }
    vec3.cross(normal, vec3.sub(normal, vertices[1], vertices[0]), vec3.sub(edge, vertices[2], vertices[0]));
    vec3.normalize(normal, normal);
    const byteOffset = HEADER_BYTE_LENGTH + TRIANGLE_BYTE_LENGTH * triangle;
    for (let i = 0; i < 12; i++) view.setFloat32(byteOffset + 4 * i, record[(i / 3) | 0][i % 3], true);
  }
  return bytes;
}
