import constraintsFragment from '../../../../shaders/metaballs/normals/constraints.frag';
import multigridFragment from '../../../../shaders/metaballs/normals/multigrid.frag';
import { createVariantCache } from '../../../gl/program.ts';
import type { RenderTarget } from '../../../gl/render-target.ts';
import type { ResourceScope } from '../../../gl/resource-scope.ts';
import { VERTICES_PER_TILE } from '../../../gl/tiles.ts';
import type { Frame } from '../../../scene/frame.ts';
import type { FieldDefines, FieldUniforms, TiledField } from '../field-gpu.ts';
import type { MetaballsParams } from '../schema.ts';
import { createTileProgramCache } from '../tile-programs.ts';
import { ITERATION_COUNT, type NormalLevel } from './levels.ts';

interface ConstraintUniforms extends FieldUniforms {
  readonly uScreenSize: readonly number[];
  readonly uTileSize: number;
  readonly uTileColumns: number;
  readonly uCellSize: number;
  readonly uPower: number;
}

/** The uniforms of `shaders/metaballs/normals/grid.glsl`. */
export interface GridUniforms {
  readonly uGrid: WebGLTexture;
  readonly uGridSize: readonly number[];
}

type MultigridDefines = Record<'IS_RESTRICTION' | 'IS_PROLONGATION', boolean>;

interface MultigridUniforms extends GridUniforms {
  /** These two are unused in a restriction. */
  readonly uConstraints?: WebGLTexture;
  readonly uShadowWeight?: number;
}

const getConstraintProgram = createTileProgramCache<FieldDefines, ConstraintUniforms>(constraintsFragment);
const getMultigridProgram = createVariantCache<MultigridDefines, MultigridUniforms>({ fragment: multigridFragment });
const RESTRICTION_PROGRAM = getMultigridProgram({ IS_RESTRICTION: true, IS_PROLONGATION: false });
const PROLONGATION_PROGRAM = getMultigridProgram({ IS_RESTRICTION: false, IS_PROLONGATION: true });
const JACOBI_PROGRAM = getMultigridProgram({ IS_RESTRICTION: false, IS_PROLONGATION: false });

function getGridUniforms({ handle, width, height }: Pick<RenderTarget, 'handle' | 'width' | 'height'>): GridUniforms {
  return { uGrid: handle, uGridSize: [width, height] };
}

function drawConstraints(
  target: RenderTarget,
  { params, width, height }: Frame<MetaballsParams>,
  { defines, uniforms, tileSize, shapeSource }: TiledField,
  cellSize: number,
): void {
  const tileColumnCount = Math.ceil(width / tileSize);
  // Culled tiles write no cells.
  target.clearIntegers();
  target.draw(
    getConstraintProgram(defines, shapeSource),
    {
      ...uniforms,
      uScreenSize: [target.width * cellSize, target.height * cellSize],
      uTileSize: tileSize,
      uTileColumns: tileColumnCount,
      uCellSize: cellSize,
      uPower: params.power,
    },
    { vertexCount: VERTICES_PER_TILE * tileColumnCount * Math.ceil(height / tileSize) },
  );
}

/** Returns a function that runs the solver of `levels.ts` on a field, and returns the finest grid of the solution. */
export function createGpuNormalSolver(
  resources: ResourceScope,
): (frame: Frame<MetaballsParams>, field: TiledField, levels: readonly NormalLevel[]) => GridUniforms {
  /** Per level: the constraints, then two targets that the iterations alternate between. */
  const targets: RenderTarget[][] = [];
  const zeroSolution = resources.createTexture('rgba32uint');
  zeroSolution.resize(1, 1);

  return (frame, field, levels) => {
    levels.forEach(({ cellSize, columnCount, rowCount }, index) => {
      targets[index] ??= Array.from({ length: 3 }, () => resources.createRenderTarget('rgba32uint'));
      for (const target of targets[index]) target.resize(columnCount, rowCount);
      if (index > 0) targets[index][0].draw(RESTRICTION_PROGRAM, getGridUniforms(targets[index - 1][0]));
      else drawConstraints(targets[0][0], frame, field, cellSize);
    });
    return levels.reduceRight((coarserSolution, { shadowWeight }, index) => {
      const [constraints, ...solutions] = targets[index];
      let solution = coarserSolution;
      for (let pass = 0; pass <= ITERATION_COUNT; pass++) {
        const uniforms = { ...solution, uConstraints: constraints.handle, uShadowWeight: shadowWeight };
        solutions[pass % 2].draw(pass === 0 ? PROLONGATION_PROGRAM : JACOBI_PROGRAM, uniforms);
        solution = getGridUniforms(solutions[pass % 2]);
      }
      return solution;
    }, getGridUniforms(zeroSolution));
  };
}
