import { clamp, lerp } from '../../util/scalar.ts';

/** Rounds as a write to an 8-bit `unorm` target does. */
export function quantizeToByte(value: number): number {
  return Math.floor(255 * clamp(value, 0, 1) + 0.5) / 255;
}

/** A float texture with row 0 at the bottom and clamp-to-edge addressing. */
export class CpuTexture {
  readonly channelCount: number;
  data = new Float32Array();
  width = 0;
  height = 0;

  constructor(channelCount: number) {
    this.channelCount = channelCount;
  }

  /** The contents are undefined after a change of size. */
  resize(width: number, height: number): void {
    const length = this.channelCount * width * height;
    if (length > this.data.length) this.data = new Float32Array(length);
    this.width = width;
    this.height = height;
  }

  getOffset(column: number, row: number): number {
    return this.channelCount * (clamp(row, 0, this.height - 1) * this.width + clamp(column, 0, this.width - 1));
  }

  /** Writes the bilinear sample at (x, y) to `out`. The centre of the first texel is (0.5, 0.5). */
  sampleTexels(out: Float64Array, x: number, y: number): Float64Array {
    const { data, channelCount, width, height } = this;
    const clampedX = clamp(x - 0.5, 0, width - 1.001);
    const clampedY = clamp(y - 0.5, 0, height - 1.001);
    const column = clampedX | 0;
    const row = clampedY | 0;
    const weightX = clampedX - column;
    const weightY = clampedY - row;
    let lower = channelCount * (row * width + column);
    let upper = lower + channelCount * width;
    for (let channel = 0; channel < channelCount; channel++, lower++, upper++) {
      out[channel] = lerp(
        lerp(data[lower], data[lower + channelCount], weightX),
        lerp(data[upper], data[upper + channelCount], weightX),
        weightY,
      );
    }
    return out;
  }

  /** Like `sampleTexels`, with coordinates from 0 to 1. */
  sample(out: Float64Array, u: number, v: number): Float64Array {
    return this.sampleTexels(out, u * this.width, v * this.height);
  }
}
