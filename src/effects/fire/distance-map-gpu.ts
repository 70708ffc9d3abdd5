import fragment from '../../../shaders/fire/distance-map.frag';
import vertex from '../../../shaders/fire/distance-map.vert';
import { createVariantCache } from '../../gl/program.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import type { ShapeDefines } from '../../shapes/shape-list.ts';
import { createShapeUploader, type ShapeUniforms } from '../../shapes/shape-textures.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { type DistanceMap, ShapeGeometry } from './shape-geometry.ts';
import type { Rect } from './surface.ts';

interface DistanceMapUniforms extends ShapeUniforms {
  readonly uBoxes: WebGLTexture;
  readonly uRect: Rect;
  readonly uTexelSize: readonly number[];
  readonly uBias: number;
  readonly uFalloff: number;
}

const getProgram = createVariantCache<ShapeDefines, DistanceMapUniforms>({ vertex, fragment });

/** Returns a function that draws a distance map, if it has changed, and returns its texture. */
export function createDistanceMapRenderer(resources: ResourceScope): (map: DistanceMap) => WebGLTexture {
  const { ONE, MAX } = resources.device.gl;
  const geometry = new ShapeGeometry();
  const target = resources.createRenderTarget('r8unorm', { filter: 'linear' });
  const boxes = resources.createTexture('rgba32float');
  const uploadShapes = createShapeUploader(resources);

  return memoizeLast(({ shapes, canvas, rect, width, height, bias, falloff }) => {
    const uTexelSize = [(rect[2] - rect[0]) / width, (rect[3] - rect[1]) / height];
    geometry.set(shapes, canvas);
    boxes.uploadArray(geometry.boxes, shapes.length);
    target.resize(width, height);
    target.clear();
    target.draw(
      getProgram(geometry.list.defines),
      { ...uploadShapes(geometry.list), uBoxes: boxes.handle, uRect: rect, uTexelSize, uBias: bias, uFalloff: falloff },
      { vertexCount: 6 * shapes.length, blend: [ONE, ONE, ONE, ONE], blendEquation: MAX },
    );
    return target.handle;
  });
}
