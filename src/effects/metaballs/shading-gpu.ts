import shadingFragment from '../../../shaders/metaballs/shading.frag';
import type { Rgba } from '../../color/css.ts';
import { drawTiles } from '../../gl/tiles.ts';
import type { GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import { BasicSourceBuilder } from './basic-source-builder.ts';
import type { FieldExtensions } from './field-extensions.ts';
import { createFieldRenderer, type FieldDefines, type FieldUniforms } from './field-gpu.ts';
import { getSourceFrame, resolveLook } from './look.ts';
import type { GpuLook } from './looks/basic-gpu.ts';
import { createGpuNormalSolver, type GridUniforms } from './normals/solver-gpu.ts';
import type { MetaballsParams } from './schema.ts';
import { createTileProgramCache } from './tile-programs.ts';

type ShadingDefines = FieldDefines & Record<'HAS_BORDERS' | 'HAS_SHADOW', boolean>;

/** The uniforms of `looks/surface.glsl`. */
interface SurfaceUniforms extends GridUniforms {
  readonly uCellSize: number;
  readonly uShadow: number;
}

interface ShadingUniforms extends FieldUniforms, Partial<SurfaceUniforms> {
  readonly uBackground: Rgba;
  readonly uBorder: Rgba;
  readonly uNegativeBorder: Rgba;
  readonly uLineWidth: number;
}

/** The renderer of one look. Without `extensions`, every source must be a filled circle, and the motion `drift`. */
export function createRendererFactory(
  gpuLook: GpuLook,
  extensions?: FieldExtensions,
): GpuLayerRendererFactory<MetaballsParams> {
  const getProgram = createTileProgramCache<ShadingDefines, ShadingUniforms>(`${shadingFragment}\n${gpuLook.source}`);

  return (resources) => {
    const builder = extensions?.createBuilder() ?? new BasicSourceBuilder();
    const renderField = createFieldRenderer(resources, extensions);
    const solveNormals = createGpuNormalSolver(resources);
    const getLookUniforms = gpuLook.createUniformProvider?.(resources);

    return (layerFrame, output, backdrop) => {
      const frame = getSourceFrame(layerFrame);
      const { border, negativeBorder } = frame.params;
      builder.update(frame);
      const look = resolveLook(layerFrame, builder.typicalRadius);
      const cullMargin = gpuLook.getCullMargin(look);
      const canCull = cullMargin < Infinity && output.tryClearBackground(look.background);
      const field = renderField(frame, builder, gpuLook.edgeTolerance, canCull ? cullMargin : Infinity);

      const [finestLevel] = look.normalLevels;
      const surfaceUniforms: SurfaceUniforms | undefined = finestLevel && {
        ...solveNormals(frame, field, look.normalLevels),
        uCellSize: finestLevel.cellSize,
        uShadow: look.shadow,
      };
      const defines = { ...field.defines, HAS_BORDERS: !!(border ?? negativeBorder), HAS_SHADOW: look.shadow > 0 };
      const uniforms = {
        ...field.uniforms,
        ...surfaceUniforms,
        ...getLookUniforms?.(look, frame, backdrop),
        uBackground: look.background,
        uBorder: look.border,
        uNegativeBorder: look.negativeBorder,
        uLineWidth: look.lineWidth,
      };
      drawTiles(output, getProgram(defines, field.shapeSource), uniforms, field.tileSize);
    };
  };
}
