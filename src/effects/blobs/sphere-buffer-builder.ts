import { parseStraightRgba } from '../../color/css.ts';
import type { Frame } from '../../scene/frame.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { clamp, fract } from '../../util/scalar.ts';
import { ensureCapacity } from '../../util/typed-arrays.ts';
import { getEnvironmentPhases, STATIC_ENVIRONMENT } from '../common/environment.ts';
import { createRandomAttributes, MOTIONS, MotionState } from '../common/motions.ts';
import { createPaletteLut, toLinearPremultiplied, writePaletteColor } from '../common/source-colors.ts';
import { Camera } from './camera.ts';
import { FieldGrid } from './field-grid.ts';
import { getLayout, getTypicalRadius, INSET, type Layout } from './layout.ts';
import type { BlobsParams } from './schema.ts';

const POINTER_RADIUS = 0.055;

/** This many spheres of strength 0 follow the last, for a loop that is unrolled four times. */
export const PADDING_SPHERE_COUNT = 3;

/** The offset in `geometry`, after x, y and z, of a sphere's charge × radius². */
export const BLOB_STRENGTH = 3;

/** Computes the spheres and the camera of a frame, for the GPU renderer, the CPU renderer and `mesh`. */
export class SphereBufferBuilder {
  readonly camera = new Camera();
  readonly grid = new FieldGrid();
  layout: Layout = getLayout(1);
  environment = STATIC_ENVIRONMENT;
  count = 0;
  geometry = new Float32Array();
  /** Linear RGB and one unused float per sphere. */
  colors = new Float32Array();
  /** The colour of a surface that is outside every sphere's cutoff radius. */
  readonly meanColor = [0, 0, 0];

  readonly #motionState = new MotionState();
  readonly #ray = [0, 0, 0];
  readonly #getPaletteLut = memoizeLast(createPaletteLut);
  readonly #getRandomAttributes = memoizeLast(createRandomAttributes);

  update(frame: Frame<BlobsParams>): void {
    const { params, clock, pointer, width, height } = frame;
    const { sources = [], count } = params;
    const { camera } = this;
    // Not from `count` alone, whose track would move the camera when it reaches 0.
    const hasMotion = (frame.timeline?.getKeyframeParams() ?? [params]).some((keyframe) => keyframe.count > 0);
    const paletteLut = this.#getPaletteLut(params.palette, params.color);
    this.layout = getLayout(hasMotion && params.bounds === 'canvas' ? width / height : 1);
    this.environment = hasMotion ? getEnvironmentPhases(clock) : STATIC_ENVIRONMENT;
    camera.update(frame, this.layout.extent);
    this.geometry = ensureCapacity(this.geometry, sources.length + count + 1 + PADDING_SPHERE_COUNT, 4);
    this.colors = ensureCapacity(this.colors, sources.length + count + 1, 4);
    this.count = 0;

    sources.forEach(({ x, y, z, radius, charge, color }, index) => {
      const offset = this.#addSphere(x, y, z, charge * radius * radius);
      if (color) this.colors.set(toLinearPremultiplied(parseStraightRgba(color)), offset);
      else writePaletteColor(this.colors, offset, paletteLut, fract(0.5 + 0.618034 * index));
    });
    this.#addMovingSpheres(frame, paletteLut);
    if (pointer) {
      const limit = Math.max(1.5, this.layout.extent / 2);
      camera.writeRayDirection(this.#ray, pointer.x * width, pointer.y * height);
      const [x, y, z] = this.#ray.map((direction, axis) =>
        clamp(camera.eye[axis] + camera.distance * direction, 0.5 - limit, 0.5 + limit),
      );
      const radius = POINTER_RADIUS * this.layout.scale * pointer.strength;
      writePaletteColor(this.colors, this.#addSphere(x, y, z, radius ** 2), paletteLut, 0.5);
    }
    this.geometry.fill(0, 4 * this.count, 4 * (this.count + PADDING_SPHERE_COUNT));
    this.#resolveColors();
    this.grid.fit(this.geometry, this.count, this.layout.scale);
  }

  #addMovingSpheres({ params, clock }: Frame<BlobsParams>, paletteLut: Float32Array): void {
    const { stretchX, stretchY, scale } = this.layout;
    const state = this.#motionState;
    state.count = params.count;
    state.left = state.top = INSET - 0.5;
    state.width = state.height = 1 - 2 * INSET;
    state.typicalRadius = getTypicalRadius(params.count, params.size);
    state.randomAttributes = this.#getRandomAttributes(params.seed, params.count);
    state.circles = ensureCapacity(state.circles, params.count, 4);
    MOTIONS[params.motion](state, clock);
    const { circles } = state;
    for (let index = 0; index < params.count; index++) {
      const z =
        0.46 * (fract(state.getRandomAttribute(0, 7) + 0.7548777 * index) - 0.5) +
        0.08 * state.getOscillation(index, 5);
      const x = 0.5 + circles[4 * index] * stretchX;
      const y = 0.5 + circles[4 * index + 1] * stretchY;
      const offset = this.#addSphere(x, y, 0.5 + z * scale, circles[4 * index + 2] * scale ** 2);
      writePaletteColor(this.colors, offset, paletteLut, circles[4 * index + 3]);
    }
  }

  /** Returns the sphere's offset in the buffers. A sphere of strength 0 is overwritten by the next. */
  #addSphere(x: number, y: number, z: number, strength: number): number {
    const offset = 4 * this.count;
    this.geometry[offset] = x;
    this.geometry[offset + 1] = y;
    this.geometry[offset + 2] = z;
    this.geometry[offset + BLOB_STRENGTH] = strength;
    if (Math.abs(strength) > 1e-12) this.count++;
    return offset;
  }

  /** Unpremultiplies the colours, since blobs are opaque, and computes `meanColor`. */
  #resolveColors(): void {
    const { geometry, colors, count, meanColor } = this;
    let totalStrength = 1e-12;
    meanColor.fill(0);
    for (let offset = 0; offset < 4 * count; offset += 4) {
      const strength = Math.max(geometry[offset + BLOB_STRENGTH], 0);
      totalStrength += strength;
      for (let channel = 0; channel < 3; channel++) {
        colors[offset + channel] /= colors[offset + 3] || 1;
        meanColor[channel] += strength * colors[offset + channel];
      }
    }
    for (let channel = 0; channel < 3; channel++) meanColor[channel] /= totalStrength;
  }
}
