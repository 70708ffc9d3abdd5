import { mat3, vec3 } from 'gl-matrix';
import { parsePremultipliedRgba } from '../../color/css.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { type CpuLayerRendererFactory, getDitherOffset } from '../common/cpu-effect.ts';
import { RayMarcher } from './ray-marcher.ts';
import type { BlobsParams } from './schema.ts';
import { type SurfacePoint, shadeSurface } from './shading-cpu.ts';
import { SphereBufferBuilder } from './sphere-buffer-builder.ts';

/** Along the frame's shorter side. One cone per tile limits the range of the tile's rays. */
const TILE_COUNT = 45;
const MIN_TILE_SIZE = 3;

/** Traces every pixel through the direct sum, with none of the GPU renderer's interpolation. */
export const createBlobsRenderer: CpuLayerRendererFactory<BlobsParams> = () => {
  const spheres = new SphereBufferBuilder();
  const marcher = new RayMarcher(spheres);
  const getRangeBuffer = memoizeLast((tileCount: number) => new Float64Array(2 * tileCount));
  const [albedo, normal, ray, occlusionAxis, color, sum, worldToView] = [3, 3, 3, 3, 3, 4, 9].map((length) =>
    new Array<number>(length).fill(0.5),
  );
  const surface: SurfacePoint = { albedo, normal, ray, visibility: 0.5, blur: 0.5 };

  /** Sets `surface` from the marcher's last sample, as in `shaders/blobs/surface.glsl`. */
  function updateSurface(): void {
    const { rotation, pixelSize } = spheres.camera;
    const { field, direction, point, t } = marcher;
    const gradientLength = vec3.length(field.gradient) + 1e-9;
    vec3.scale(normal, field.gradient, -1 / gradientLength);
    for (let axis = 0; axis < 3; axis++)
      occlusionAxis[axis] = normal[axis] - 0.3 * (rotation[axis] + rotation[3 + axis]);
    surface.blur = (0.7 * pixelSize * t * gradientLength) / Math.max(-vec3.dot(normal, direction), 0.04);
    surface.visibility = 1 / (1 + 40 * field.sampleSurface(albedo, point, occlusionAxis));
    vec3.transformMat3(normal, normal, worldToView);
    vec3.transformMat3(ray, direction, worldToView);
  }

  return (frame, pixels, rows) => {
    const { params, width, height } = frame;
    spheres.update(frame);
    mat3.transpose(worldToView, spheres.camera.rotation);
    const background = parsePremultipliedRgba(params.background);
    const tileSize = Math.max(Math.round(Math.min(width, height) / TILE_COUNT), MIN_TILE_SIZE);
    const ranges = getRangeBuffer(Math.ceil(width / tileSize));

    for (let row = rows.first, tileRow = -1, offset = 0; row < height; row += rows.step) {
      if (tileRow !== Math.floor(row / tileSize)) {
        tileRow = Math.floor(row / tileSize);
        for (let tile = 0; 2 * tile < ranges.length; tile++) {
          marcher.startRay((tile + 0.5) * tileSize, (tileRow + 0.5) * tileSize, 0, Infinity);
          marcher.writeConeRange(ranges, 2 * tile, 1.2 * tileSize);
        }
      }
      for (let column = 0; column < width; column++, offset += 4) {
        const rangeOffset = 2 * Math.floor(column / tileSize);
        sum[0] = sum[1] = sum[2] = sum[3] = 0;
        if (ranges[rangeOffset] < ranges[rangeOffset + 1]) {
          marcher.startRay(column + 0.5, row + 0.5, ranges[rangeOffset], ranges[rangeOffset + 1]);
          while (sum[3] < 0.998) {
            const weight = (1 - sum[3]) * marcher.findNextSurface();
            if (weight === 0) break;
            updateSurface();
            shadeSurface(color, surface, params, spheres.environment);
            for (let channel = 0; channel < 3; channel++) sum[channel] += weight * color[channel];
            sum[3] += weight;
          }
        }
        const ditherOffset = getDitherOffset(column, row);
        for (let channel = 0; channel < 4; channel++) {
          pixels[offset + channel] = 255 * (sum[channel] + (1 - sum[3]) * background[channel]) + ditherOffset;
        }
      }
    }
  };
};
