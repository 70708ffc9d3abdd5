// The CPU reference of shaders/metaballs/looks/surface.glsl.
import type { Rgba } from '../../../color/css.ts';
import { smoothstep } from '../../../util/scalar.ts';
import { sampleSoftbox } from '../../common/environment-cpu.ts';
import { blendOver, type CpuLookShader, compositeFill, getCoverage, type ShadingContext } from './fragment-cpu.ts';

const BLACK: Rgba = [0, 0, 0, 1];

/** A point of the surface. Its vectors have y up and z toward the viewer. */
export class SurfacePoint {
  /** In pixels from the top left. */
  x = 0;
  y = 0;
  normalX = 0;
  normalY = 0;
  normalZ = 1;
  /** The reflection of the view ray. */
  rayX = 0;
  rayY = 0;
  rayZ = 1;
  /** The angle that the reflected ray sweeps across the pixel. */
  blur = 0;
  /** In pixels, positive inside. */
  edgeDistance = 0;

  /** Normalises (x, y, z), and updates the reflected ray. */
  setNormal(x: number, y: number, z: number): void {
    const length = Math.sqrt(x * x + y * y + z * z);
    this.normalX = x / length;
    this.normalY = y / length;
    this.normalZ = z / length;
    this.rayX = 2 * this.normalZ * this.normalX;
    this.rayY = 2 * this.normalZ * this.normalY;
    this.rayZ = 2 * this.normalZ * this.normalZ - 1;
  }

  dotNormal(x: number, y: number, z: number): number {
    return x * this.normalX + y * this.normalY + z * this.normalZ;
  }

  getFresnel(): number {
    const grazing = 1.25 - 1.25 * this.normalZ;
    return grazing * grazing * grazing;
  }

  getCoatReflection(): number {
    const { normalZ, blur } = this;
    const ring = smoothstep(0.5, 0.72, normalZ) * (1 - smoothstep(0.72, 0.73 + 0.5 * blur, normalZ));
    const side = this.dotNormal(-0.8, 0.6, 0);
    const softbox = sampleSoftbox(this.rayX, this.rayY, this.rayZ, blur);
    return (0.07 + 0.2 * Math.min(blur, 0.25)) * softbox + (ring * side * side * (0.6 + 0.55 * side)) / (1 + blur);
  }
}

/** Replaces the sources' premultiplied `color` with that of the lit surface. */
export type CpuMaterial = (color: Float64Array, point: SurfacePoint, context: ShadingContext) => void;

export function createSurfaceShader(shadeSurface: CpuMaterial): CpuLookShader {
  const cell = new Float64Array(4);
  const point = new SurfacePoint();

  return (out, context, x, y, distance) => {
    const { look, normalGrid, sampler } = context;
    const coverage = getCoverage(distance);
    if (coverage === 0 && look.shadow === 0) return;
    const { cellSize } = look.normalLevels[0];
    const jacobianNorm = normalGrid.sample(cell, x / cellSize, normalGrid.rowCount - y / cellSize);
    blendOver(out, BLACK, look.shadow * cell[3] * (1 - coverage));
    if (coverage === 0) return;

    point.x = x;
    point.y = y;
    point.edgeDistance = distance;
    point.setNormal(cell[0], cell[1], Math.sqrt(Math.max(1.12 - cell[0] * cell[0] - cell[1] * cell[1], 0.04)));
    point.blur = (1.6 * jacobianNorm) / (cellSize * point.normalZ) + 1e-4;
    const color = sampler.blendColors();
    shadeSurface(color, point, context);
    compositeFill(out, color, context, distance);
  };
}
