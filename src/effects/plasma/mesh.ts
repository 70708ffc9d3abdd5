// The `mesh` style: inverse-distance (Shepard) interpolation of colour points over a warped domain.
//   colour(p) = Σ wᵢ·cᵢ / Σ wᵢ, with wᵢ = (weightᵢ / (|warp(p) − warp(pᵢ)|² + ε))^1.75.
// The points pass through the same warp as the pixels, so each colour stays at its position pᵢ on the canvas. Colours
// are interpolated in Oklab's polar form (lightness, chroma, hue), where opposite hues do not cancel to grey.
import { convertRgbToOklab } from 'culori/fn';
import { parseStraightRgba } from '../../color/css.ts';
import { getPaletteColors } from '../../color/palettes.ts';
import type { Frame } from '../../scene/frame.ts';
import { createRandomSequence } from '../../util/hash.ts';
import { modulo, TAU } from '../../util/scalar.ts';
import { MAX_MESH_POINT_COUNT, type PlasmaParams } from './schema.ts';
import { getPatternOrigin, getTransformUniforms, type TransformUniforms, transformPoint } from './transform.ts';
import { createWaveTerms, type WaveSpec } from './wave-terms.ts';

const DOMAIN_WARP_TERMS: WaveSpec[] = [
  [0.7, 0.3, 0.031],
  [0.85, 0.2, -0.043],
  [1.3, 0.04, 0.053],
];

/** The fold is a last shear, whose profile is a sigmoid of its sinusoid: a step of varying width. */
const FOLD_TERM: WaveSpec = [0.75, 0.17, 0.023];

/** In Oklab, in radians. */
const OLIVE_HUE = 2;

export interface MeshUniforms extends TransformUniforms {
  /** The three shears, then the fold. */
  readonly uWarpTerms: readonly number[];
  readonly uPointCount: number;
  /** Per point: warped x and y, weight, and hue² × chroma² × alpha. */
  readonly uPoints: readonly number[];
  /** Per point: (lightness, chroma², hue × chroma², 1) × alpha. */
  readonly uColors: readonly number[];
  /** The ε of the weights. */
  readonly uSoftening: number;
}

/** Moves `point` along the wavefronts of the term at `offset`, by `amount` × its amplitude. */
export function shearPoint(point: number[], terms: readonly number[], offset: number, amount: number): void {
  point[0] -= terms[offset + 1] * terms[offset + 3] * amount;
  point[1] += terms[offset] * terms[offset + 3] * amount;
}

/** Applies the three shears to `point`, and returns the value of the fold's sinusoid there. */
export function warpPoint(point: number[], terms: readonly number[]): number {
  let wave = 0;
  for (let offset = 0; offset < 16; offset += 4) {
    wave = Math.sin(TAU * (terms[offset] * point[0] + terms[offset + 1] * point[1] + terms[offset + 2]));
    if (offset < 12) shearPoint(point, terms, offset, wave);
  }
  return wave;
}

/** From 0 to 1, at a warped `point`. It varies along the fold. */
export function getFoldSharpness([x, y]: readonly number[], terms: readonly number[]): number {
  return 0.5 + 0.5 * Math.sin(TAU * (0.7 * (terms[12] * y - terms[13] * x) + terms[2]));
}

/** The fold's sigmoid, from −1 to 1, where its sinusoid is `wave`. */
export function getFoldSide(wave: number, sharpness: number): number {
  const fold = wave * Math.exp(1.5 + 3 * sharpness);
  return fold / Math.sqrt(1 + fold * fold);
}

/** The hue at which to cut the hue circle: the middle of the widest gap between `hues`, preferably one near olive. */
function findHueCut(hues: readonly number[]): number {
  let [cut, maxScore] = [0, -1];
  for (const hue of hues) {
    const halfGap = Math.min(...hues.map((other) => modulo(other - hue, TAU) || TAU)) / 2;
    const score = halfGap + 0.25 * Math.cos(hue + halfGap - OLIVE_HUE);
    if (score > maxScore) [cut, maxScore] = [hue + halfGap, score];
  }
  return cut;
}

export function getMeshUniforms(frame: Frame<PlasmaParams>): MeshUniforms {
  const { params, clock, width, height } = frame;
  const random = createRandomSequence(params.seed);
  const oscillate = (): number => Math.sin(TAU * clock.getPhase(0.03 * (1 + random()), random()));
  const palette = getPaletteColors(params.palette);
  const count = params.points?.length ?? Math.min(palette.length, MAX_MESH_POINT_COUNT);
  const uWarpTerms = [
    ...createWaveTerms(DOMAIN_WARP_TERMS, params.warp, clock, random),
    ...createWaveTerms([FOLD_TERM], params.folds, clock, random),
  ];
  const ringPhase = clock.getPhase(0.012, random());
  const [originX, originY] = getPatternOrigin(frame);
  const transformWithoutLens = getTransformUniforms(frame, 0);

  const points = Array.from({ length: count }, (_, index) => {
    // Without `points`, the palette's colours lie in order on a rotating ring.
    const angle = TAU * (ringPhase + (index + 0.2 * oscillate()) / count);
    const radius = 0.36 + 0.1 * oscillate();
    const {
      x = 0.5 + radius * Math.cos(angle),
      y = 0.5 + radius * Math.sin(angle),
      weight = 1,
      color = palette[Math.floor(index * Math.max(palette.length / count, 1)) % palette.length],
    } = params.points?.[index] ?? {};
    const position = [0, 0];
    transformPoint(position, transformWithoutLens, originX + (x - 0.5) * width, originY + (y - 0.5) * height);
    const wave = warpPoint(position, uWarpTerms);
    const sharpness = getFoldSharpness(position, uWarpTerms);
    shearPoint(position, uWarpTerms, 12, sharpness ** 3 * getFoldSide(wave, sharpness));
    const [r, g, b, opacity] = parseStraightRgba(color);
    const lab = convertRgbToOklab({ r, g, b });
    // The shader divides by the sums of alpha and of chroma², so both stay positive.
    const alpha = opacity + 1e-6;
    const hueWeight = (lab.a ** 2 + lab.b ** 2 + 1e-9) * alpha;
    return { position, weight, alpha, lightness: lab.l, hueWeight, hue: Math.atan2(lab.b, lab.a) };
  });

  // The hue of a nearly neutral colour does not affect the cut.
  const minHueWeight = 0.03 * Math.max(...points.map(({ hueWeight }) => hueWeight));
  const hueCut = findHueCut(points.flatMap(({ hueWeight, hue }) => (hueWeight > minHueWeight ? hue : [])));
  const [uPoints, uColors]: number[][] = [[], []];
  for (const { position, weight, alpha, lightness, hueWeight, hue } of points) {
    const unwrappedHue = hueCut + modulo(hue - hueCut, TAU);
    uPoints.push(...position, weight + 1e-5, unwrappedHue ** 2 * hueWeight);
    uColors.push(lightness * alpha, hueWeight, unwrappedHue * hueWeight, alpha);
  }
  const uSoftening = 0.025 / count / params.scale ** 2;
  return { ...getTransformUniforms(frame), uWarpTerms, uPointCount: count, uPoints, uColors, uSoftening };
}
