import { glMatrix, mat3, quat, vec3 } from 'gl-matrix';
import type { Frame } from '../../scene/frame.ts';
import type { BlobsParams } from './schema.ts';

/** From the centre of the unit cube. */
const MIN_DISTANCE = 2.8;

/** The distance per unit of the scene's longest side, which limits the perspective distortion at its ends. */
const DISTANCE_PER_EXTENT = 1.4;

/** A perspective camera that orbits the centre of the unit cube. In view space x is right, y is down and z is forward. */
export class Camera {
  readonly eye = [0, 0, 0];
  /** From view space to world space. */
  readonly rotation = [1, 0, 0, 0, 1, 0, 0, 0, 1];
  /** The width of a pixel at distance 1. */
  pixelSize = 0;
  /** From the centre of the unit cube. */
  distance = MIN_DISTANCE;
  readonly #orientation = [0, 0, 0, 1];
  #centerX = 0;
  #centerY = 0;

  update({ params, width, height }: Frame<BlobsParams>, extent: number): void {
    this.distance = Math.max(MIN_DISTANCE, DISTANCE_PER_EXTENT * extent);
    const orientation = quat.identity(this.#orientation);
    quat.rotateY(orientation, orientation, -glMatrix.toRadian(params.yaw));
    quat.rotateX(orientation, orientation, -glMatrix.toRadian(params.pitch));
    mat3.fromQuat(this.rotation, orientation);
    for (let axis = 0; axis < 3; axis++) this.eye[axis] = 0.5 - this.distance * this.rotation[6 + axis];
    this.pixelSize = 1 / (this.distance * params.zoom * Math.min(width, height));
    this.#centerX = width / 2;
    this.#centerY = height / 2;
  }

  /** Writes the unit direction of the ray through the pixel coordinates (`x`, `y`). */
  writeRayDirection(ray: number[], x: number, y: number): void {
    vec3.set(ray, (x - this.#centerX) * this.pixelSize, (y - this.#centerY) * this.pixelSize, 1);
    vec3.normalize(ray, vec3.transformMat3(ray, ray, this.rotation));
  }
}
