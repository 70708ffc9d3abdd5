import { parseStraightRgba } from '../../color/css.ts';
import type { Palette } from '../../color/palettes.ts';
import type { Frame } from '../../scene/frame.ts';
import { isDisc } from '../../shapes/schema.ts';
import { DEPTH, SHAPE_STRIDE } from '../../shapes/shape-layout.ts';
import type { ShapeListLike } from '../../shapes/shape-list.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { fract } from '../../util/scalar.ts';
import {
  computeDrift,
  createRandomAttributes,
  getCirclesPerBall,
  type Motion,
  MotionState,
} from '../common/motion-state.ts';
import { createPaletteLut, PALETTE_LUT_SIZE, toLinearPremultiplied } from '../common/source-colors.ts';
import { PointerTail, TAIL_NODE_COUNT } from './pointer-tail.ts';
import type { MetaballsParams } from './schema.ts';
import { COLOR_WEIGHT, HALF_POWER, packColor, SHAPE_INDEX, SourceList, STRENGTH, X, Y } from './source-list.ts';
import type { CircleColumns, Source } from './source-schema.ts';

/** The half thickness of the ceiling bar of `drip`, as a fraction of the typical radius of a moving circle. */
const CEILING_RADIUS_RATIO = 0.26;

/** In px². Weaker sources are omitted. */
const MIN_STRENGTH = 1e-12;

const NO_SHAPES = { count: 0, data: new Float32Array(), set() {} } as Partial<ShapeListLike> as ShapeListLike;

function isSourceArray(sources: readonly Source[] | CircleColumns): sources is readonly Source[] {
  return Array.isArray(sources);
}

function isTranslucentColor(packedColor: number): boolean {
  return packedColor >>> 24 < 255;
}

function parsePackedColor(color: string): number {
  return packColor(...toLinearPremultiplied(parseStraightRgba(color)));
}

function createPackedPalette(palette: Palette, color: string | undefined): Int32Array {
  const lut = createPaletteLut(palette, color);
  return new Int32Array(PALETTE_LUT_SIZE).map((_, index) =>
    packColor(lut[4 * index], lut[4 * index + 1], lut[4 * index + 2], lut[4 * index + 3]),
  );
}

/** The strength at which (strength/d²)^(power/2) is charge · (radius/d)^power. */
function getStrength(radius: number, charge: number, power: number): number {
  const scale = power === 2 || charge === 1 ? charge : Math.sign(charge) * Math.abs(charge) ** (2 / power);
  return scale * radius * radius;
}

/**
 * Computes the sources of a layer in one frame, in pixels, for both the GPU and the CPU. By default it supports only
 * filled circles and the `drift` motion; `SourceBufferBuilder` adds the rest.
 */
export class BasicSourceBuilder {
  readonly sources = new SourceList();
  readonly shapes: ShapeListLike;
  /** The area-weighted root mean square of the sources' radii. It is constant as they move. */
  typicalRadius = 1;
  /** Half of the layer's `power`, rounded as in `sources`. */
  halfPower = 1;
  hasNegativeSources = false;
  /** Whether any source has a power other than 2. */
  hasPowers = false;
  /** Whether two sources of one sign can differ in colour. If not, `color` and `negativeColor` apply. */
  hasColors = false;
  /** Whether `hasColors` is true and any colour has an alpha below 1. */
  isTranslucent = false;

  #palette: Int32Array = new Int32Array();
  #fixedCount = 0;
  #fixedSquaredRadii = 0;
  #fixedFourthPowers = 0;
  readonly #motions: Record<string, Motion>;
  readonly #motionState = new MotionState();
  readonly #pointerTail = new PointerTail();
  readonly #getPalette = memoizeLast(createPackedPalette);
  readonly #getRandomAttributes = memoizeLast(createRandomAttributes);
  readonly #updateFixedSources = memoizeLast(this.#buildFixedSources.bind(this));

  constructor(shapes = NO_SHAPES, motions: Record<string, Motion> = { drift: computeDrift }) {
    this.shapes = shapes;
    this.#motions = motions;
  }

  update(frame: Frame<MetaballsParams>): void {
    const { params, clock, pointer, width, height } = frame;
    this.#updateFixedSources(params, width, height);
    this.#motions[params.motion](this.#motionState, clock);
    this.#appendMovingSources();
    if (pointer) {
      const color = this.#samplePalette(0.5);
      this.#pointerTail.update(frame, pointer, (x, y, radius) => this.#appendSource(x, y, radius * radius, color));
    }
  }

  /** The motion has written its circles after the fixed sources. This colours them and removes those that are too weak. */
  #appendMovingSources(): void {
    const { geometry, packedColors } = this.sources;
    const end = this.#fixedCount + this.#motionState.count * this.#motionState.circlesPerBall;
    let count = this.#fixedCount;
    for (let source = count; source < end; source++) {
      if (!(geometry[4 * source + STRENGTH] > MIN_STRENGTH)) continue;
      for (let element = 0; count < source && element < 3; element++) {
        geometry[4 * count + element] = geometry[4 * source + element];
      }
      packedColors[count++] = this.#samplePalette(geometry[4 * source + 3]);
    }
    this.sources.count = count;
  }

  /** Computes everything that is independent of the clock and the pointer. */
  #buildFixedSources(params: MetaballsParams, width: number, height: number): void {
    const { sources: fixedSources = [], count, area, power } = params;
    const { sources } = this;
    const state = this.#motionState;
    state.count = count;
    state.circlesPerBall = getCirclesPerBall(params.motion, count);
    state.left = area[0] * width;
    state.top = area[1] * height;
    state.width = Math.max(area[2] - area[0], 0) * width;
    state.height = Math.max(area[3] - area[1], 0) * height;
    state.randomAttributes = this.#getRandomAttributes(params.seed, count);
    // The far field grows with the logarithm of the count, so more circles need less area for the same coverage.
    const areaFraction = power ** 0.35 * (0.172 / (0.62 * Math.log(count || 1) + 2.5));
    state.typicalRadius = params.size * Math.sqrt((areaFraction * state.width * state.height) / (count || 1));

    this.#palette = this.#getPalette(params.palette, params.color);
    this.halfPower = Math.fround(power / 2);
    this.hasNegativeSources = false;
    this.hasPowers = power !== 2;
    this.hasColors = !params.color;
    this.isTranslucent = this.#palette.some(isTranslucentColor);
    this.#fixedSquaredRadii = 0;
    this.#fixedFourthPowers = 0;

    const isArray = isSourceArray(fixedSources);
    const movingCount = state.circlesPerBall * count;
    // Two more for the ceiling and the pointer's own circle.
    const capacity = (isArray ? fixedSources : fixedSources.x).length + movingCount + TAIL_NODE_COUNT + 2;
    sources.count = 0;
    sources.reserve(capacity);
    const { falloffAttributes } = sources;
    for (let offset = 0; offset < 4 * capacity; offset += 4) {
      falloffAttributes[offset + HALF_POWER] = power / 2;
      falloffAttributes[offset + COLOR_WEIGHT] = 1;
      falloffAttributes[offset + SHAPE_INDEX] = -1;
    }
    this.#appendArray(
      [...(isArray ? fixedSources : []), ...this.#createCeiling(params, width, height)],
      params,
      width,
      height,
    );
    if (!isArray) this.#appendColumns(fixedSources, params, width, height);
    this.#fixedCount = sources.count;
    state.circles = sources.geometry.subarray(4 * sources.count);
    this.isTranslucent &&= this.hasColors;

    const movingSquaredRadii = count * state.typicalRadius ** 2;
    const fourthPowers = this.#fixedFourthPowers + movingSquaredRadii * state.typicalRadius ** 2;
    this.typicalRadius = Math.sqrt(fourthPowers / (this.#fixedSquaredRadii + movingSquaredRadii)) || 1;
  }

  /** `drip` hangs from a bar if its area reaches the top of the canvas, and otherwise from the layer's own sources. */
  #createCeiling({ motion, count, area }: MetaballsParams, width: number, height: number): Source[] {
    if (motion !== 'drip' || count === 0 || area[1] > 0) return [];
    const radius = (CEILING_RADIUS_RATIO * this.#motionState.typicalRadius) / Math.min(width, height);
    return [{ shape: 'bar', x: 0.5, y: area[1], rotation: 0, radius, charge: 1 } as Source];
  }

  #appendArray(array: readonly Source[], params: MetaballsParams, width: number, height: number): void {
    const { sources, shapes } = this;
    const unit = Math.min(width, height);
    shapes.set(
      array.filter((source) => !isDisc(source)),
      unit,
    );
    let shapeCount = 0;
    array.forEach((source, index) => {
      const { charge, power = params.power } = source;
      const shapeIndex = isDisc(source) ? -1 : shapeCount++;
      const radius = isDisc(source) ? unit * source.radius : shapes.data[shapeIndex * SHAPE_STRIDE + DEPTH];
      const color = source.color ?? (charge < 0 ? params.negativeColor : undefined);
      const packedColor = color ? parsePackedColor(color) : this.#getDefaultColor(index);
      const offset = 4 * sources.count;
      if (this.#appendFixedSource(source.x * width, source.y * height, radius, charge, power, packedColor)) {
        sources.falloffAttributes[offset + HALF_POWER] = power / 2;
        sources.falloffAttributes[offset + SHAPE_INDEX] = shapeIndex;
      }
      this.hasColors ||= source.color !== undefined;
      this.hasPowers ||= power !== 2;
    });
  }

  #appendColumns(columns: CircleColumns, params: MetaballsParams, width: number, height: number): void {
    const { x, y, radius, charge, color } = columns;
    const unit = Math.min(width, height);
    const negativeColor = parsePackedColor(params.negativeColor);
    const packedColors = color && new Int32Array(new Uint8ClampedArray(color).buffer);
    this.hasColors ||= color !== undefined;
    for (let index = 0; index < x.length; index++) {
      const circleRadius = unit * (typeof radius === 'number' ? radius : radius[index]);
      const circleCharge = typeof charge === 'number' ? charge : charge[index];
      const packedColor = packedColors?.[index] ?? (circleCharge < 0 ? negativeColor : this.#getDefaultColor(index));
      this.#appendFixedSource(
        x[index] * width,
        y[index] * height,
        circleRadius,
        circleCharge,
        params.power,
        packedColor,
      );
    }
  }

  #samplePalette(position: number): number {
    return this.#palette[(position * (PALETTE_LUT_SIZE - 1) + 0.5) | 0];
  }

  /** The golden ratio sequence spreads any number of sources evenly over the palette. */
  #getDefaultColor(sourceIndex: number): number {
    return this.#samplePalette(fract(0.5 + 0.618034 * sourceIndex));
  }

  #appendFixedSource(
    x: number,
    y: number,
    radius: number,
    charge: number,
    power: number,
    packedColor: number,
  ): boolean {
    this.hasNegativeSources ||= charge < 0;
    this.isTranslucent ||= isTranslucentColor(packedColor);
    this.#fixedSquaredRadii += radius * radius;
    this.#fixedFourthPowers += radius * radius * radius * radius;
    return this.#appendSource(x, y, getStrength(radius, charge, power), packedColor);
  }

  /** Appends a source with the falloff attributes already in its slot. Returns false if it is too weak to append. */
  #appendSource(x: number, y: number, strength: number, packedColor: number): boolean {
    if (!(Math.abs(strength) > MIN_STRENGTH)) return false;
    const { geometry, packedColors } = this.sources;
    const index = this.sources.count++;
    geometry[4 * index + X] = x;
    geometry[4 * index + Y] = y;
    geometry[4 * index + STRENGTH] = strength;
    packedColors[index] = packedColor;
    return true;
  }
}
