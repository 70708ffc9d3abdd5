import fragment from '../../shaders/compositor/mask.frag';
import type { BlendFactors, PixelRect } from '../gl/device.ts';
import { createVariantCache } from '../gl/program.ts';
import type { ResourceScope } from '../gl/resource-scope.ts';
import type { Frame } from '../scene/frame.ts';
import type { ValidatedLayer } from '../scene/layer.ts';
import { type ShapeDefines, ShapeList } from '../shapes/shape-list.ts';
import { createShapeUploader, type ShapeUniforms } from '../shapes/shape-textures.ts';
import { memoizeLast } from '../util/memoize.ts';
import { getMaskInputs, layOutMaskShape, type MaskInputs } from './mask.ts';

const getProgram = createVariantCache<
  ShapeDefines,
  ShapeUniforms & { uShapeIndex: number; uCenter: readonly number[]; uBox: readonly number[]; uFeather: number }
>({ fragment });

export interface GpuMask {
  /** The coverage of the shapes, before inversion. */
  readonly texture: WebGLTexture;
  readonly isInverted: boolean;
  /** Outside these pixels the mask is zero. Omitted if it is inverted. */
  readonly bounds?: PixelRect;
}

/** Returns a function that gives a layer's mask, and redraws it only when it changes. */
export function createGpuMaskRenderer(resources: ResourceScope): (frame: Frame<ValidatedLayer>) => GpuMask {
  const { ONE, ONE_MINUS_SRC_COLOR } = resources.device.gl;
  const target = resources.createRenderTarget('r8unorm');
  const shapeList = new ShapeList();
  const uploadShapes = createShapeUploader(resources);

  const renderMask = memoizeLast((...[shapes, feather, isInverted, width, height]: MaskInputs): GpuMask => {
    shapeList.set(shapes, Math.min(width, height));
    const shapeUniforms = uploadShapes(shapeList);
    const program = getProgram(shapeList.defines);
    // Addition leaves no seam between abutting hard edges; screen leaves no crease between overlapping feathers.
    const blend: BlendFactors = [ONE, feather > 0 ? ONE_MINUS_SRC_COLOR : ONE, ONE, ONE];
    const union = [width, height, 0, 0];
    target.resize(width, height);
    target.clear();
    shapes.forEach((shape, index) => {
      const { center, bounds, box } = layOutMaskShape(shape, width, height);
      const scissor = [bounds[0], height - bounds[3], bounds[2], height - bounds[1]] as const;
      const uniforms = { uShapeIndex: index, uCenter: [center[0], height - center[1]], uBox: box, uFeather: feather };
      target.draw(program, { ...shapeUniforms, ...uniforms }, { blend, scissor });
      for (const [side, value] of scissor.entries()) union[side] = Math[side < 2 ? 'min' : 'max'](union[side], value);
    });
    return { texture: target.handle, isInverted, bounds: isInverted ? undefined : (union as unknown as PixelRect) };
  });
  return (frame) => renderMask(...getMaskInputs(frame));
}
