import { parsePremultipliedRgba, type Rgba } from '../../color/css.ts';
import type { Frame } from '../../scene/frame.ts';
import { TAU } from '../../util/scalar.ts';
import type { HalftoneParams } from './schema.ts';

export interface HalftoneScreen {
  /** The pixel that the grid rotates about. */
  readonly origin: readonly [number, number];
  /** The direction of the grid's x axis, divided by `spacing`. */
  readonly axis: readonly [number, number];
  /** In pixels. */
  readonly spacing: number;
  readonly ink?: Rgba;
  readonly background: Rgba;
}

export function getHalftoneScreen({ params, width, height }: Frame<HalftoneParams>): HalftoneScreen {
  const spacing = params.size * Math.min(width, height);
  const angle = (TAU * params.angle) / 360;
  return {
    origin: [width / 2, height / 2],
    axis: [Math.cos(angle) / spacing, Math.sin(angle) / spacing],
    spacing,
    ink: params.color ? parsePremultipliedRgba(params.color) : undefined,
    background: parsePremultipliedRgba(params.background),
  };
}
