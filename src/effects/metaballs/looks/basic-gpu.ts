import flatSource from '../../../../shaders/metaballs/looks/flat.glsl';
import glossySource from '../../../../shaders/metaballs/looks/glossy.glsl';
import planarSource from '../../../../shaders/metaballs/looks/planar.glsl';
import surfaceSource from '../../../../shaders/metaballs/looks/surface.glsl';
import type { ResourceScope } from '../../../gl/resource-scope.ts';
import type { Texture } from '../../../gl/texture.ts';
import type { Frame } from '../../../scene/frame.ts';
import type { Look } from '../look.ts';
import type { MetaballsParams } from '../schema.ts';

/** The GPU implementation of a look. `LookUniforms` are the uniforms that only its own shader declares. */
export interface GpuLook<LookUniforms extends object = object> {
  /** The GLSL to append to `shading.frag`. */
  readonly source: string;
  /** The edge's maximum error, in pixels. Looks that show the field far from the edge need a smaller one. */
  readonly edgeTolerance: number;
  /** The distance outside the edge, in pixels, beyond which the look needs no field and shows only the background. */
  getCullMargin(look: Look): number;
  createUniformProvider?(
    resources: ResourceScope,
  ): (look: Look, frame: Frame<MetaballsParams>, backdrop?: Texture) => LookUniforms;
}

export function definePlanarLook(
  source: string,
  edgeTolerance: number,
  getCullMargin: GpuLook['getCullMargin'],
): GpuLook {
  return { source: `${planarSource}\n${source}`, edgeTolerance, getCullMargin };
}

export function defineSurfaceLook<LookUniforms extends object>(
  source: string,
  createUniformProvider?: GpuLook<LookUniforms>['createUniformProvider'],
): GpuLook<LookUniforms> {
  return {
    source: `${surfaceSource}\n${source}`,
    edgeTolerance: 0.05,
    // The normal solver's constraints extend 1.3 cells from the edge.
    getCullMargin: ({ shadow, normalLevels }) => (shadow > 0 ? Infinity : 1.3 * normalLevels[0].cellSize),
    createUniformProvider,
  };
}

/** The two default looks. The others are in `extended-gpu.ts`, which a page loads on demand. */
export const FLAT_LOOK = definePlanarLook(flatSource, 0.1, () => 1);
export const GLOSSY_LOOK = defineSurfaceLook(glossySource);
