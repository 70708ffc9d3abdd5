import { parsePremultipliedRgba, type Rgba } from '../../color/css.ts';
import type { Palette } from '../../color/palettes.ts';
import type { Frame } from '../../scene/frame.ts';
import { getNormalLevels, type NormalLevel } from './normals/levels.ts';
import { type LookName, type MetaballsParams, SURFACE_LOOKS } from './schema.ts';

/** The parameters of a look in one frame. Colours are premultiplied, and lengths are in pixels. */
export interface Look {
  readonly background: Rgba;
  readonly border: Rgba;
  readonly negativeBorder: Rgba;
  readonly lineWidth: number;
  /** The grids of the normal solver. Empty if the look does not light a surface. */
  readonly normalLevels: readonly NormalLevel[];
  /** The opacity of the shadow's darkest part. */
  readonly shadow: number;
  /** The backdrop's offset per unit of the normal's x and y. */
  readonly refraction: number;
  /** The difference between the offsets of blue and red, relative to that of green. */
  readonly dispersion: number;
  readonly frostRadius: number;
  /** The number of backdrop samples per pixel. */
  readonly tapCount: number;
  /** The palette that tints reflections. */
  readonly tintPalette: Palette;
}

const WHITE = '#fff';

function isSurfaceLook(name: LookName): boolean {
  return (SURFACE_LOOKS as readonly LookName[]).includes(name);
}

/** The frame that the sources are built from. In `chrome` the palette tints the reflections instead of the sources. */
export function getSourceFrame(frame: Frame<MetaballsParams>): Frame<MetaballsParams> {
  const { params } = frame;
  return params.look === 'chrome' && !params.color ? { ...frame, params: { ...params, color: WHITE } } : frame;
}

/** `typicalRadius` is that of the sources, in pixels. */
export function resolveLook({ params, width, height }: Frame<MetaballsParams>, typicalRadius: number): Look {
  const unit = Math.min(width, height);
  // Explicit sources may have corners, and the sharp reflections of `chrome` would show a coarser grid.
  const featureSize = params.look === 'glossy' && !params.sources ? typicalRadius : 0;
  return {
    background: parsePremultipliedRgba(params.background),
    border: parsePremultipliedRgba(params.border ?? 'transparent'),
    negativeBorder: parsePremultipliedRgba(params.negativeBorder ?? 'transparent'),
    lineWidth: params.lineWidth * unit,
    normalLevels: isSurfaceLook(params.look) ? getNormalLevels(width, height, featureSize) : [],
    shadow: 0.6 * params.shadow,
    refraction: params.refraction * Math.sqrt(0.3 * unit * typicalRadius),
    dispersion: 0.6 * params.dispersion,
    frostRadius: 0.04 * params.frost * unit,
    tapCount: params.frost > 0 ? 24 : 6,
    tintPalette: params.color ? [WHITE] : params.palette,
  };
}
