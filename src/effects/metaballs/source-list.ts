import { ensureCapacity } from '../../util/typed-arrays.ts';

/** Offsets in `geometry`. The centre is in pixels from the top left. */
export const X = 0;
export const Y = 1;
/** The squared distance at which the source's field is 1, with the sign of its charge. */
export const STRENGTH = 2;
/** 1/r² for the cutoff radius beyond which the next coarser level has the source's whole field; 0 if there is none. */
export const OUTER_CUTOFF = 3;

/** Offsets in `falloffAttributes`. The field is (strength / distance²) ^ halfPower. */
export const HALF_POWER = 0;
/** 1/r² for the cutoff radius within which the finer levels have part of the source's field. */
export const INNER_CUTOFF = 1;
/** Scales the colour weight, which is quadratic in the field: 1 for one source, 1/n for a cluster of n equal ones. */
export const COLOR_WEIGHT = 2;
/** The index in the layer's `ShapeList`, or -1 for a circle. */
export const SHAPE_INDEX = 3;

/** The sources of one frame, in the layout of the GPU's data textures. */
export class SourceList {
  count = 0;
  /** Four floats per source. */
  geometry = new Float32Array();
  /** Four floats per source. */
  falloffAttributes = new Float32Array();
  /** One result of `packColor` per source. */
  packedColors = new Int32Array();

  reserve(count: number): void {
    this.geometry = ensureCapacity(this.geometry, count, 4);
    this.falloffAttributes = ensureCapacity(this.falloffAttributes, count, 4);
    this.packedColors = ensureCapacity(this.packedColors, count);
  }

  /** Appends a copy of a source of `input`. This list must have the capacity for it. */
  appendCopy(input: SourceList, index: number): void {
    for (let element = 0; element < 4; element++) {
      this.geometry[4 * this.count + element] = input.geometry[4 * index + element];
      this.falloffAttributes[4 * this.count + element] = input.falloffAttributes[4 * index + element];
    }
    this.packedColors[this.count++] = input.packedColors[index];
  }
}

/** Packs a linear premultiplied colour as straight sRGB bytes, with red in the lowest. */
export function packColor(red: number, green: number, blue: number, alpha: number): number {
  const encode = (channel: number): number => 255 * Math.sqrt(channel / alpha) + 0.5;
  return encode(red) | (encode(green) << 8) | (encode(blue) << 16) | ((255 * alpha + 0.5) << 24);
}

/** Adds `weight` × the linear premultiplied colour in `packedColor` to the four elements of `sums` from `offset`. */
export function accumulateColor(sums: Float64Array, offset: number, packedColor: number, weight: number): void {
  const alpha = weight * (packedColor >>> 24) * (1 / 255);
  const scale = alpha * (1 / 255 ** 2);
  const red = packedColor & 255;
  const green = (packedColor >> 8) & 255;
  const blue = (packedColor >> 16) & 255;
  sums[offset] += scale * red * red;
  sums[offset + 1] += scale * green * green;
  sums[offset + 2] += scale * blue * blue;
  sums[offset + 3] += alpha;
}
