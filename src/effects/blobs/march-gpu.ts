import fragment from '../../../shaders/blobs/passes.frag';
import vertex from '../../../shaders/blobs/passes.vert';
import { createVariantCache } from '../../gl/program.ts';
import type { RenderTarget } from '../../gl/render-target.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import { drawTiles } from '../../gl/tiles.ts';
import { getValueRange } from '../../schema/animated.ts';
import { clamp } from '../../util/scalar.ts';
import type { GpuLayerRenderer } from '../common/gpu-effect.ts';
import type { BlobsParams } from './schema.ts';
import { SphereBufferBuilder } from './sphere-buffer-builder.ts';
import type { createSplitFieldBuilder, SplitFieldUniforms } from './split-field-gpu.ts';
import { createSphereUploader, type SphereUniforms } from './uniforms.ts';

/** See `shaders/blobs/passes.frag`. */
interface PassUniforms extends SphereUniforms, Partial<SplitFieldUniforms> {
  readonly uPass: number;
  readonly uSampleSpacing: number;
  readonly uConeRadius: number;
  readonly uFrameCenter: readonly number[];
  readonly uDepthBounds: readonly number[];
  readonly uRegions: WebGLTexture;
  readonly uRegionSize: number;
  readonly uCorners: WebGLTexture;
  readonly uTiles: WebGLTexture;
  readonly uCullsEmptyTiles: number;
}

const [PASS_TILES, PASS_CORNERS, PASS_CELLS, PASS_PIXELS] = [0, 1, 2, 3];

const getProgram = createVariantCache<{ SPLIT_FIELD: boolean; METAL: boolean }, PassUniforms>({ vertex, fragment });

/** Up to this many spheres, direct summation is faster than the split field. */
const MAX_DIRECT_SPHERE_COUNT = 20;

/** Along each side. */
const CELLS_PER_TILE = 4;

/** The minimum view-space z of the grid's box, in front of the camera, and its extent in z. */
function getDepthBounds({ camera, grid }: SphereBufferBuilder): [near: number, extent: number] {
  let [center, halfExtent] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const forward = camera.rotation[6 + axis];
    center += forward * (grid.origin[axis] + grid.extent[axis] / 2 - camera.eye[axis]);
    halfExtent += (Math.abs(forward) * grid.extent[axis]) / 2;
  }
  const near = Math.max(center - halfExtent, 0);
  return [near, center + halfExtent - near];
}

/** `layer` may hold tracks. */
export function needsSplitField({ count, sources = [] }: BlobsParams): boolean {
  return getValueRange(count)[1] + sources.length > MAX_DIRECT_SPHERE_COUNT;
}

/** Without `createSplitField`, every layer uses direct summation. */
export function createBlobsRenderer(
  resources: ResourceScope,
  createSplitField?: typeof createSplitFieldBuilder,
): GpuLayerRenderer<BlobsParams> {
  const spheres = new SphereBufferBuilder();
  const uploadSpheres = createSphereUploader(resources, spheres);
  const buildSplitField = createSplitField?.(resources, spheres);
  const tiles = resources.createRenderTarget('rgba8unorm');
  const corners = resources.createRenderTarget('rgba8unorm', { filter: 'linear' });
  const cells = resources.createRenderTarget('rgba8unorm');

  return (frame, output) => {
    const { width, height } = frame;
    // One variant serves all keyframes, so that an animation never compiles a second.
    const keyframes = frame.timeline?.getKeyframeParams() ?? [frame.params];
    const isSplit = !!buildSplitField && keyframes.some(needsSplitField);
    const program = getProgram({ SPLIT_FIELD: isSplit, METAL: keyframes.some(({ metal }) => metal > 0) });
    const sphereUniforms = uploadSpheres(frame);

    // A small fraction of a sphere's projected radius, and even, since fragments are shaded in 2 × 2 quads.
    const cutoffInPixels =
      Math.sqrt(spheres.grid.minCutoffSquared) / spheres.camera.pixelSize / spheres.camera.distance;
    const cellSize = 2 * Math.round(clamp(cutoffInPixels / 90, 2, 4));
    const tileSize = CELLS_PER_TILE * cellSize;
    tiles.resize(Math.ceil(width / tileSize), Math.ceil(height / tileSize));
    cells.resize(Math.ceil(width / cellSize), Math.ceil(height / cellSize));
    corners.resize(cells.width + 1, cells.height + 1);

    const uniforms: PassUniforms = {
      ...sphereUniforms,
      ...(isSplit && buildSplitField(sphereUniforms)),
      uPass: PASS_PIXELS,
      uSampleSpacing: cellSize,
      uConeRadius: 2 * cellSize,
      uFrameCenter: [width / 2, height / 2],
      uDepthBounds: getDepthBounds(spheres),
      uRegions: tiles.handle,
      uRegionSize: tileSize,
      uCorners: corners.handle,
      uTiles: tiles.handle,
      uCullsEmptyTiles: 0,
    };
    /** Covers `target` with one tile. */
    const drawPass = (target: RenderTarget, overrides: Partial<PassUniforms>): void => {
      const passUniforms = {
        ...uniforms,
        ...overrides,
        uScreenSize: [1, 1],
        uOpacity: 1,
        uTileSize: 1,
        uTileColumns: 1,
      };
      target.draw(program, passUniforms, { vertexCount: 6 });
    };
    // No sampler may refer to the pass's own target, so an unused one refers to `cells`.
    const unused = cells.handle;
    drawPass(tiles, {
      uPass: PASS_TILES,
      uSampleSpacing: tileSize,
      uConeRadius: 1.2 * tileSize,
      uRegions: unused,
      uTiles: unused,
    });
    drawPass(corners, { uPass: PASS_CORNERS, uCorners: unused });
    drawPass(cells, { uPass: PASS_CELLS });
    const uCullsEmptyTiles = Number(output.tryClearBackground(sphereUniforms.uBackground));
    drawTiles(
      output,
      program,
      { ...uniforms, uRegions: cells.handle, uRegionSize: cellSize, uCullsEmptyTiles },
      tileSize,
    );
  };
}
