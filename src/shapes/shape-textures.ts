import type { ResourceScope } from '../gl/resource-scope.ts';
import { memoizeLast } from '../util/memoize.ts';
import { SHAPE_STRIDE } from './shape-layout.ts';
import type { ShapeListLike } from './shape-list.ts';

/** The uniforms of `shaders/lib/shapes.glsl`. */
export interface ShapeUniforms {
  readonly uShapes: WebGLTexture;
  /** Replaces `uShapes` in a list of one shape, which saves three texture reads per pixel. */
  readonly uFirstShape: Float32Array;
  readonly uOutlineSdfs: WebGLTexture;
}

/** Returns a function that uploads a shape list and returns its uniforms, which are the same object on every call. */
export function createShapeUploader(resources: ResourceScope): (shapes: ShapeListLike) => ShapeUniforms {
  const shapeTexture = resources.createTexture('rgba32float');
  const sdfTexture = resources.createTexture('rgba32float');
  const uniforms = {
    uShapes: shapeTexture.handle,
    uFirstShape: new Float32Array(SHAPE_STRIDE),
    uOutlineSdfs: sdfTexture.handle,
  };
  const uploadSdfs = memoizeLast((data: Float32Array) => sdfTexture.uploadArray(data, data.length / 4));
  return (shapes) => {
    if (shapes.count > 0) {
      uniforms.uFirstShape.set(shapes.data.subarray(0, SHAPE_STRIDE));
      shapeTexture.uploadArray(shapes.data, (shapes.count * SHAPE_STRIDE) / 4);
      uploadSdfs(shapes.outlineSdfs);
    }
    return uniforms;
  };
}
