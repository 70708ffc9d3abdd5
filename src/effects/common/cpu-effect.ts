import type { Frame } from '../../scene/frame.ts';
import type { EffectSchema } from '../../scene/layer.ts';
import type { ObjectSchema, Values } from '../../schema/validation.ts';
import { fract } from '../../util/scalar.ts';

/** The rows `first`, `first + step`, … from the top: the part of a frame that one thread renders. */
export interface RowSubset {
  readonly first: number;
  readonly step: number;
}

/**
 * Writes every pixel of `rows` to `pixels`, contiguously, as premultiplied RGBA. `backdrop` holds all rows of the layers
 * below in the same format. It is set if the schema's `readsBackdrop` is true and there are any.
 */
export type CpuLayerRenderer<Params> = (
  frame: Frame<Params>,
  pixels: Uint8ClampedArray,
  rows: RowSubset,
  backdrop?: Uint8ClampedArray,
) => void;

/** Allocates a layer's state. */
export type CpuLayerRendererFactory<Params> = () => CpuLayerRenderer<Params>;

export interface CpuEffect<Params extends ObjectSchema = ObjectSchema> {
  readonly schema: EffectSchema<string, Params>;
  /** A layer keeps its state for as long as this returns the same factory. */
  getRendererFactory(params: Values<Params>): CpuLayerRendererFactory<Values<Params>>;
}

/** The dither of `shaders/lib/layer.glsl`, in 8-bit levels. */
export function getDitherOffset(column: number, row: number): number {
  return 0.96 * (fract((column + 0.5) * 0.7548777 + (row + 0.5) * 0.5698403) - 0.5);
}

/** Writes the RGBA entry `index` of `lut` to `pixels` at the byte `offset`. */
export function writeLutEntry(
  pixels: Uint8ClampedArray,
  offset: number,
  lut: Float32Array,
  index: number,
  ditherOffset: number,
): void {
  pixels[offset] = 255 * lut[4 * index] + ditherOffset;
  pixels[offset + 1] = 255 * lut[4 * index + 1] + ditherOffset;
  pixels[offset + 2] = 255 * lut[4 * index + 2] + ditherOffset;
  pixels[offset + 3] = 255 * lut[4 * index + 3] + ditherOffset;
}

/** Writes the first entry of `lut` to `pixelCount` pixels from the byte `offset`. */
export function fillWithFirstEntry(
  pixels: Uint8ClampedArray,
  offset: number,
  pixelCount: number,
  lut: Float32Array,
): void {
  writeLutEntry(pixels, offset, lut, 0, 0);
  const packedPixels = new Uint32Array(pixels.buffer, offset, pixelCount);
  packedPixels.fill(packedPixels[0]);
}
