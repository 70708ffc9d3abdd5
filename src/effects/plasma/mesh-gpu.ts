import fragment from '../../../shaders/plasma/mesh.frag';
import vertex from '../../../shaders/plasma/mesh.vert';
import type { GpuLayerRendererFactory } from '../common/gpu-effect.ts';
import { getMeshUniforms, type MeshUniforms } from './mesh.ts';
import type { PlasmaParams } from './schema.ts';
import { createTiledProgram } from './tiled-program.ts';
import { getMeanSide } from './transform.ts';

const drawMesh = createTiledProgram<MeshUniforms>(vertex, fragment);

const TILES_PER_UNIT = 60;

export const createMeshRenderer: GpuLayerRendererFactory<PlasmaParams> = () => (frame, output) => {
  const { scale, warp } = frame.params;
  drawMesh(
    output,
    getMeshUniforms(frame),
    (getMeanSide(frame) * Math.min(scale, 1)) / TILES_PER_UNIT / Math.max(warp, 1),
  );
};
