// The passes that turn the simulation's state into an image. None of them feeds back into the simulation.
//   blur     the halo: a separable blur of the emission, at low resolution
//   smoke    fractal noise above the halo, lit by it
//   sheets   warps and upsamples the heat; stores each sheet's depth, and the diffuse light including the halo
//   display  per pixel: the sheets' edges, tone mapping and the palette
import { parsePremultipliedRgba, type Rgba } from '../../color/css.ts';
import { clamp } from '../../util/scalar.ts';
import { type FlameFrame, getFuelShapes } from './flame-frame.ts';
import { type FlameState, SIMULATION_TIME_SCALE } from './flame-simulation.ts';
import { FIRST_SHEETS_OCTAVE, FIRST_SMOKE_OCTAVE, getNoiseUniforms, type NoiseUniforms } from './noise.ts';
import type { DistanceMap } from './shape-geometry.ts';
import {
  clipRect,
  createSurface,
  EMPTY_RECT,
  getTransform,
  isEmptyRect,
  mapRect,
  padRect,
  type Rect,
  type Surface,
  type Transform,
  unionRects,
} from './surface.ts';

/** In flame heights. The kernel in `shaders/fire/flames-blur.frag` reaches 0 at the sixth tap. */
const BLUR_TAP_SPACING = 0.1;

/** In flame heights. `shaders/fire/flames-sheets.frag` fades the halo out over this distance. */
const HALO_PADDING = 0.4;

/** Smoke rises this many flame heights above the halo. */
const SMOKE_HEIGHT = 1.2;

/** A pass's output surface, and its uniforms except textures. */
export interface Pass<Uniforms> {
  readonly surface: Surface;
  readonly uniforms: Uniforms;
}

export interface BlurUniforms {
  readonly uToSource: Transform;
  readonly uTapOffset: readonly number[];
}

export interface SmokeUniforms extends NoiseUniforms {
  readonly uToField: Transform;
  readonly uToHalo: Transform;
  readonly uWind: number;
  readonly uRise: readonly number[];
}

export interface SheetsUniforms extends Omit<SmokeUniforms, 'uRise'> {
  readonly uFieldToState: Transform;
  readonly uFlameBounds: Rect;
  readonly uFlameUnits: number;
  readonly uTurbulence: number;
  readonly uEdgeWidth: number;
  readonly uGlow: number;
}

export interface DisplayUniforms {
  readonly uToSheets: Transform;
  readonly uToSmoke: Transform;
  readonly uToCoverage: Transform;
  readonly uIntensity: number;
  readonly uShellGain: number;
  readonly uSmoke: number;
  readonly uGlow: number;
  readonly uHaloColor: Rgba;
  readonly uFuelColor: Rgba;
  readonly uIsIncandescent: number;
}

/** Passes that a frame does not need are omitted. */
interface LightPasses {
  readonly horizontalBlur?: Pass<BlurUniforms>;
  readonly verticalBlur?: Pass<BlurUniforms>;
  readonly smoke?: Pass<SmokeUniforms>;
  readonly sheets?: Pass<SheetsUniforms>;
}

export interface FlamePasses extends LightPasses {
  /** The fraction of each pixel that the fuel's shapes cover. */
  readonly coverage?: DistanceMap;
  /** Pixels outside `bounds` have the background colour. */
  readonly bounds: Rect;
  readonly uniforms: DisplayUniforms;
}

function getLightPasses(frame: FlameFrame, { grid, flameHeight, wind, turbulence }: FlameState): LightPasses {
  const { glow, smoke, seed, fuel } = frame.params;
  const { unit, fieldRect, flameBounds } = grid;
  const canvasRect = frame.canvas.rect;
  const hasHalo = glow > 0 || smoke > 0;
  const [left, bottom, right] = padRect(flameBounds, hasHalo ? HALO_PADDING * flameHeight : 0);
  // The tips of the flames emit little, so the halo needs no padding above them.
  const top = flameBounds[3];
  const haloRect = clipRect([left, bottom, right, top], canvasRect);
  const tapSpacing = BLUR_TAP_SPACING * flameHeight;
  const haloSurface = createSurface(haloRect, 0.75 * tapSpacing);

  const createBlurPass = (source: Rect, axis: number): Pass<BlurUniforms> => ({
    surface: haloSurface,
    uniforms: {
      uToSource: getTransform(haloSurface, source),
      uTapOffset: [1 - axis, axis].map((component) => (component * tapSpacing) / (source[2 + axis] - source[axis])),
    },
  });
  const createNoisePass = <Extra>(surface: Surface, firstOctave: number, extra: Extra) => ({
    surface,
    uniforms: {
      ...getNoiseUniforms(firstOctave, seed, frame.clock.scaleRate(SIMULATION_TIME_SCALE)),
      uToField: getTransform(surface, fieldRect),
      uToHalo: getTransform(surface, haloRect),
      uWind: wind,
      ...extra,
    },
  });

  const rise = SMOKE_HEIGHT * flameHeight;
  const drift = (Math.abs(wind) + 0.3) * rise;
  const smokeSurface = createSurface(
    clipRect([left - drift, bottom, right + drift, top + rise], canvasRect),
    Math.max(1.2 * unit, 3),
  );
  // Flames have much less detail along the flow than across it.
  const sheetsTexelWidth = clamp(unit / 2, 2, 4.5);
  const sheetsSurface = createSurface(haloRect, sheetsTexelWidth, (1.5 - 0.5 * Math.abs(wind)) * sheetsTexelWidth);
  return {
    ...(hasHalo && { horizontalBlur: createBlurPass(grid.rect, 0), verticalBlur: createBlurPass(haloRect, 1) }),
    smoke: smoke
      ? createNoisePass(smokeSurface, FIRST_SMOKE_OCTAVE, {
          uRise: [rise / (haloRect[2] - haloRect[0]), rise / (haloRect[3] - haloRect[1])],
        })
      : undefined,
    sheets: createNoisePass(sheetsSurface, FIRST_SHEETS_OCTAVE, {
      uFieldToState: getTransform({ rect: fieldRect, width: 1, height: 1 }, grid),
      uFlameBounds: mapRect(flameBounds, (pixel, axis) => (pixel - fieldRect[axis]) / unit),
      uFlameUnits: flameHeight / unit,
      uTurbulence: turbulence,
      uEdgeWidth: 0.3 + 2 / unit,
      // Shapes give less light than a whole edge of fire.
      uGlow: glow * (fuel === 'bottom' ? 1 : 1.6),
    }),
  };
}

/** `state` is undefined if nothing burns. `emissionColors` is a lookup table by heat. */
export function getFlamePasses(
  frame: FlameFrame,
  state: FlameState | undefined,
  emissionColors: readonly Rgba[],
): FlamePasses {
  const { params, canvas } = frame;
  const passes = state ? getLightPasses(frame, state) : {};
  const fuelColor = parsePremultipliedRgba(params.fuelColor ?? 'transparent');
  const isIncandescent = !params.fuelColor && !params.cutout;

  let coverage: DistanceMap | undefined;
  if (fuelColor[3] > 0 || (state && (isIncandescent || params.cutout))) {
    const shapes = getFuelShapes(params);
    const shapeBounds = shapes.map((shape) => frame.geometry.getBounds(shape, canvas)).reduce(unionRects, EMPTY_RECT);
    const [left, bottom, right, top] = clipRect(padRect(shapeBounds, 2), canvas.rect);
    // The size is a multiple of 32 pixels, so that it rarely changes as the shapes move.
    const [width, height] = [right - left, top - bottom].map((length) => 32 * Math.ceil(length / 32));
    const rect = [left, bottom, left + width, bottom + height] as const;
    if (!isEmptyRect(rect)) coverage = { rect, width, height, shapes, canvas, bias: 0.5, falloff: 1 };
  }

  const sheetsRect = passes.sheets?.surface.rect ?? coverage?.rect ?? [0, 0, 0, 0];
  const bounds = passes.smoke?.surface.rect ?? sheetsRect;
  return {
    ...passes,
    coverage,
    bounds: clipRect(bounds, canvas.rect),
    uniforms: {
      uToSheets: getTransform(canvas, sheetsRect),
      uToSmoke: getTransform(canvas, bounds),
      uToCoverage: getTransform(canvas, coverage?.rect ?? bounds),
      uIntensity: params.intensity,
      // Small flames have relatively wide edges, which must not make them brighter.
      uShellGain: 1.33 / (0.92 + 0.13 * (passes.sheets?.uniforms.uEdgeWidth ?? 0)),
      uSmoke: params.smoke,
      uGlow: params.glow,
      uHaloColor: emissionColors[30],
      uFuelColor: fuelColor,
      uIsIncandescent: Number(isIncandescent),
    },
  };
}
