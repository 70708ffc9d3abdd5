import levelFragment from '../../../shaders/metaballs/level.frag';
import tileCullFragment from '../../../shaders/metaballs/tile-cull.frag';
import { parsePremultipliedRgba, type Rgba } from '../../color/css.ts';
import { createVariantCache } from '../../gl/program.ts';
import type { RenderTarget } from '../../gl/render-target.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import type { Frame } from '../../scene/frame.ts';
import type { ShapeDefines } from '../../shapes/shape-list.ts';
import type { ShapeUniforms } from '../../shapes/shape-textures.ts';
import type { SortedSourceUniforms } from './bulk-gpu.ts';
import { createFieldProgramCache, type FieldExtensions } from './field-extensions.ts';
import { type CellLayout, type Level, MultilevelGrid } from './levels/multilevel-grid.ts';
import type { MetaballsParams } from './schema.ts';
import type { SourceBufferBuilder } from './source-buffer-builder.ts';

type LevelDefines = Record<'HAS_POWERS' | 'HAS_COLORS' | 'IS_TRANSLUCENT' | 'HAS_SORTED_SOURCES', boolean>;
type NearFieldDefines = Partial<ShapeDefines> &
  Record<'HAS_POWERS' | 'HAS_SHAPES' | 'HAS_SORTED_SOURCES' | 'USE_SOURCE_VARYINGS', boolean>;

/** The defines of `shaders/metaballs/field.glsl` and `tiles.vert`. */
export type FieldDefines = LevelDefines & NearFieldDefines & { HAS_NEGATIVES: boolean };

/** The uniforms that hold the sources. */
interface SourceUniforms extends Partial<SortedSourceUniforms> {
  readonly uGeometry: WebGLTexture;
  readonly uColors: WebGLTexture;
  readonly uFalloffAttributes: WebGLTexture;
  readonly uHeads: WebGLTexture;
  readonly uLinks: WebGLTexture;
  readonly uCellLayout: CellLayout;
  readonly uLayerHalfPower: number;
  readonly uVaryingGeometry: WebGLTexture;
  readonly uVaryingColors: WebGLTexture;
}

/** The uniforms of `node.glsl`. */
interface NodeUniforms {
  readonly uNodeValues: WebGLTexture;
  readonly uNodeGradientsX: WebGLTexture;
  readonly uNodeGradientsY: WebGLTexture;
  readonly uNodeSpacing: number;
  readonly uNodeCount: readonly [number, number];
}

interface LevelUniforms extends SourceUniforms, NodeUniforms {
  readonly uSpacing: number;
  readonly uColumnCount: number;
  readonly uSortedCutoffs: Level['sortedCutoffs'];
}

interface TileCullUniforms extends SourceUniforms, NodeUniforms, Partial<ShapeUniforms> {
  readonly uCullMargin: number;
}

/** The uniforms of `shaders/metaballs/field.glsl` and `tiles.vert`. */
export interface FieldUniforms extends SourceUniforms, NodeUniforms, Partial<ShapeUniforms> {
  readonly uTileData: WebGLTexture;
  readonly uTileRanges: WebGLTexture;
  readonly uColor: Rgba;
  readonly uNegativeColor: Rgba;
}

/** The inputs of a `drawTiles` call with `tiles.vert` and a fragment shader that includes `field.glsl`. */
export interface TiledField {
  readonly defines: FieldDefines;
  readonly uniforms: FieldUniforms;
  readonly tileSize: number;
  /** The GLSL to append to the fragment shader. */
  readonly shapeSource: string;
}

/**
 * Runs the field's passes for the sources in `builder`. `edgeTolerance` is the approximate maximum displacement of an
 * edge. Tiles further than `cullMargin` outside every edge are culled; `Infinity` keeps all tiles. Both are in pixels.
 */
export type FieldRenderer = (
  frame: Frame<MetaballsParams>,
  builder: SourceBufferBuilder,
  edgeTolerance: number,
  cullMargin: number,
) => TiledField;

/** With fewer sources, linked cells cost little to build and upload. */
export const MIN_SORTED_SOURCE_COUNT = 5000;

const getLevelProgram = createVariantCache<LevelDefines, LevelUniforms>({ fragment: levelFragment });
const getTileCullProgram = createFieldProgramCache<NearFieldDefines, TileCullUniforms>({ fragment: tileCullFragment });

function getNodeUniforms(
  [values, gradientsX = values, gradientsY = values]: RenderTarget['textures'],
  spacing: number,
  columnCount: number,
  rowCount: number,
): NodeUniforms {
  return {
    uNodeValues: values.handle,
    uNodeGradientsX: gradientsX.handle,
    uNodeGradientsY: gradientsY.handle,
    uNodeSpacing: spacing,
    uNodeCount: [columnCount, rowCount],
  };
}

export function createFieldRenderer(resources: ResourceScope, extensions?: FieldExtensions): FieldRenderer {
  const grid = new MultilevelGrid();
  const { sources, linkedCells, levels } = grid;
  const geometry = resources.createTexture('rgba32float');
  const colors = resources.createTexture('rgba8unorm');
  const falloffAttributes = resources.createTexture('rgba32float');
  const heads = resources.createTexture('r32sint');
  const links = resources.createTexture('rg32sint');
  const tileData = resources.createRenderTarget('rgba32uint', { attachmentCount: 2 });
  const levelTargets: RenderTarget[] = [];
  const uploadShapes = extensions?.createShapeUploader(resources);
  const gpuBulk = extensions?.createBulkSources(resources);

  function uploadSources({ hasColors, halfPower }: SourceBufferBuilder): SourceUniforms {
    geometry.uploadArray(sources.geometry, sources.count);
    falloffAttributes.uploadArray(sources.falloffAttributes, sources.count);
    if (hasColors) colors.uploadArray(new Uint8Array(sources.packedColors.buffer), sources.count);
    heads.uploadArray(linkedCells.heads, linkedCells.headCount, 1);
    links.uploadArray(linkedCells.links, linkedCells.linkCount, 2);
    return {
      uGeometry: geometry.handle,
      uColors: colors.handle,
      uFalloffAttributes: falloffAttributes.handle,
      uHeads: heads.handle,
      uLinks: links.handle,
      uCellLayout: grid.tileCellLayout,
      uLayerHalfPower: halfPower,
      uVaryingGeometry: geometry.handle,
      uVaryingColors: colors.handle,
    };
  }

  /** Draws the levels from coarse to fine, and returns the uniforms of the finest. */
  function drawLevels(defines: LevelDefines, sourceUniforms: SourceUniforms, signCount: number): NodeUniforms {
    // The coarsest level reads no other, but its samplers must still be bound to integer textures.
    let nodeUniforms = getNodeUniforms(tileData.textures, 1, 0, 0);
    for (let index = levels.length - 1; index >= 0; index--) {
      const { spacing, columnCount, rowCount, cellLayout, sortedCutoffs } = levels[index];
      levelTargets[index] ??= resources.createRenderTarget('rgba32uint', { attachmentCount: 3 });
      const target = levelTargets[index];
      target.resize(signCount * columnCount, rowCount);
      target.draw(getLevelProgram(defines), {
        ...sourceUniforms,
        ...nodeUniforms,
        uSpacing: spacing,
        uColumnCount: columnCount,
        uCellLayout: cellLayout,
        uSortedCutoffs: sortedCutoffs,
      });
      nodeUniforms = getNodeUniforms(target.textures, spacing, columnCount, rowCount);
    }
    return nodeUniforms;
  }

  return ({ params, width, height }, builder, edgeTolerance, cullMargin) => {
    const { hasPowers, hasColors, isTranslucent, hasNegativeSources } = builder;
    const shapes = builder.shapes.count > 0 ? builder.shapes : undefined;
    const shapeSource = (shapes && extensions?.shapeSource) ?? '';
    const { count } = builder.sources;
    const bulk = count >= MIN_SORTED_SOURCE_COUNT ? gpuBulk : undefined;
    // A smaller error costs little with few sources or on a small canvas.
    const tolerance = Math.min(edgeTolerance, count < 5000 ? 0.07 : 1) * Math.min(1, (width * height) / 2e6) ** 0.6;
    grid.build(builder, width, height, tolerance, bulk?.sources);

    const sharedDefines = { HAS_POWERS: hasPowers, HAS_SORTED_SOURCES: !!bulk };
    const levelDefines = { ...sharedDefines, HAS_COLORS: hasColors, IS_TRANSLUCENT: isTranslucent };
    const hasNegativeColors = hasColors && hasNegativeSources;
    const nearFieldDefines = {
      ...sharedDefines,
      ...shapes?.defines,
      HAS_SHAPES: !!shapes,
      // They carry circles of power 2, and must fit in the 15 varying vectors that WebGL2 guarantees.
      USE_SOURCE_VARYINGS: !hasPowers && !(hasNegativeColors && (isTranslucent || bulk)),
    };
    const sourceUniforms = { ...uploadSources(builder), ...bulk?.uploadSources(hasColors) };
    const uniforms = {
      ...sourceUniforms,
      ...drawLevels(levelDefines, sourceUniforms, hasNegativeColors ? 2 : 1),
      ...(shapes && uploadShapes?.(shapes)),
    };

    const [{ spacing, columnCount, rowCount }] = levels;
    tileData.resize(columnCount - 1, rowCount - 1);
    tileData.draw(getTileCullProgram(nearFieldDefines, shapeSource), {
      ...uniforms,
      uCullMargin: cullMargin < Infinity ? cullMargin : -1,
    });

    return {
      defines: { ...levelDefines, ...nearFieldDefines, HAS_NEGATIVES: hasNegativeSources },
      uniforms: {
        ...uniforms,
        uTileData: tileData.handle,
        uTileRanges: tileData.textures[1].handle,
        uColor: parsePremultipliedRgba(params.color ?? 'transparent'),
        uNegativeColor: parsePremultipliedRgba(params.negativeColor),
      },
      tileSize: spacing,
      shapeSource,
    };
  };
}
