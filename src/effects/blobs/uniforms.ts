import { parsePremultipliedRgba, type Rgba } from '../../color/css.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import type { Frame } from '../../scene/frame.ts';
import type { EnvironmentPhases } from '../common/environment.ts';
import type { BlobsParams } from './schema.ts';
import { PADDING_SPHERE_COUNT, type SphereBufferBuilder } from './sphere-buffer-builder.ts';

/** The uniforms of `march.glsl`, `spheres.glsl` and `surface.glsl`. */
export type SphereUniforms = {
  readonly uGeometry: WebGLTexture;
  readonly uColors: WebGLTexture;
  readonly uSphereCount: number;
  readonly uMeanColor: readonly number[];
  readonly uEye: readonly number[];
  readonly uRotation: readonly number[];
  readonly uPixelSize: number;
  readonly uGridOrigin: readonly number[];
  readonly uGridSize: readonly number[];
  readonly uGridSpacing: number;
  readonly uGridExtent: readonly number[];
  readonly uMinCutoffSquared: number;
  readonly uEnvironment: EnvironmentPhases;
  readonly uMetal: number;
  readonly uGlow: number;
  readonly uBackground: Rgba;
};

/** Returns a function that updates `spheres` for a frame, uploads its buffers, and returns the uniforms. */
export function createSphereUploader(
  resources: ResourceScope,
  spheres: SphereBufferBuilder,
): (frame: Frame<BlobsParams>) => SphereUniforms {
  const [geometry, colors] = [resources.createTexture('rgba32float'), resources.createTexture('rgba32float')];
  const { camera, grid } = spheres;
  return (frame) => {
    spheres.update(frame);
    geometry.uploadArray(spheres.geometry, spheres.count + PADDING_SPHERE_COUNT);
    colors.uploadArray(spheres.colors, spheres.count);
    return {
      uGeometry: geometry.handle,
      uColors: colors.handle,
      uSphereCount: spheres.count,
      uMeanColor: spheres.meanColor,
      uEye: camera.eye,
      uRotation: camera.rotation,
      uPixelSize: camera.pixelSize,
      uGridOrigin: grid.origin,
      uGridSize: grid.size,
      uGridSpacing: grid.spacing,
      uGridExtent: grid.extent,
      uMinCutoffSquared: grid.minCutoffSquared,
      uEnvironment: spheres.environment,
      uMetal: frame.params.metal,
      uGlow: frame.params.glow,
      uBackground: parsePremultipliedRgba(frame.params.background),
    };
  };
}
