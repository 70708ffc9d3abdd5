// The CPU reference of shaders/metaballs/shading.frag. Colours are premultiplied RGBA, and are modified in place.
import type { Rgba } from '../../../color/css.ts';
import { clamp } from '../../../util/scalar.ts';
import type { EnvironmentPhases } from '../../common/environment.ts';
import type { FieldSampler } from '../field-evaluator.ts';
import type { Look } from '../look.ts';
import type { CpuGrid } from '../normals/grid-cpu.ts';

/** The inputs of a look that are constant over a frame. */
export interface ShadingContext {
  readonly look: Look;
  readonly environment: EnvironmentPhases;
  readonly width: number;
  readonly height: number;
  /** Its last sample is at the pixel being shaded. */
  readonly sampler: FieldSampler;
  /** The solution of the normal solver. Valid only if `look.normalLevels` is not empty. */
  readonly normalGrid: CpuGrid;
  /** `look.tintPalette`, from `createPaletteLut`. */
  readonly tintLut: Float32Array;
  readonly backdrop: Uint8ClampedArray | undefined;
}

/** Draws the pixel centred on (x, y), which is `distance` pixels inside the edge, over the background in `out`. */
export type CpuLookShader = (
  out: Float64Array,
  context: ShadingContext,
  x: number,
  y: number,
  distance: number,
) => void;

export function blendOver(destination: Float64Array, source: Float64Array | Rgba, coverage: number): void {
  const transmittance = 1 - coverage * source[3];
  for (let i = 0; i < 4; i++) destination[i] = coverage * source[i] + transmittance * destination[i];
}

export function getCoverage(distance: number): number {
  return clamp(distance + 0.5, 0, 1);
}

export function getLineCoverage(distance: number, lineWidth: number): number {
  return getCoverage(distance + lineWidth / 2) - getCoverage(distance - lineWidth / 2);
}

export function compositeFill(
  out: Float64Array,
  fill: Float64Array,
  { look, sampler }: ShadingContext,
  distance: number,
): void {
  const coverage = getCoverage(distance);
  const borderCoverage = 1 - getCoverage(distance - look.lineWidth) / (coverage + 1e-6);
  blendOver(fill, sampler.field < 0 ? look.negativeBorder : look.border, borderCoverage);
  blendOver(out, fill, coverage);
}
