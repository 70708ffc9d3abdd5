import { clamp, lerp, smoothstep } from '../../util/scalar.ts';
import { getDitherOffset, type RowSubset } from './cpu-effect.ts';
import { getKernelRadius, type Raster, type RasterProcessor, type SamplingGrid } from './raster.ts';

/** Premultiplied RGBA, from 0 to 1 as floats and from 0 to 255 as bytes. */
export type CpuRaster = Raster<Float32Array | Uint8ClampedArray>;

/** Writes the premultiplied colour at a pixel centre, from 0 to 1, to `color`. */
export type PixelShader = (color: Float32Array, x: number, y: number) => void;

/** Mirrors `shaders/lib/linear-light.glsl`. */
export function toLinearLight(encoded: number): number {
  return (encoded * (encoded + 0.08)) / 1.08;
}

export function fromLinearLight(light: number): number {
  return Math.sqrt(0.0016 + 1.08 * light) - 0.04;
}

/** Wraps a layer's input, which has the frame's size divided by `downscale`. */
export function toBackdropRaster(
  backdrop: Uint8ClampedArray | undefined,
  frame: { width: number; height: number },
  downscale = 1,
): CpuRaster {
  const storage = backdrop as Uint8ClampedArray;
  const factor = storage.length === 4 * frame.width * frame.height ? 1 : downscale;
  const [width, height] = [Math.ceil(frame.width / factor), Math.ceil(frame.height / factor)];
  return { storage, width, height, transform: [width / frame.width, height / frame.height, 0, 0] };
}

/** Reads the texel that contains the texel coordinates (`x`, `y`). */
export function fetchTexel(color: Float32Array, { storage, width }: CpuRaster, x: number, y: number): void {
  const offset = 4 * (Math.floor(y) * width + Math.floor(x));
  const scale = storage instanceof Float32Array ? 1 : 1 / 255;
  for (let channel = 0; channel < 4; channel++) color[channel] = scale * storage[offset + channel];
}

/** Mirrors `sampleRaster()` in `shaders/lib/raster.glsl`. */
export function sampleRaster(color: Float32Array, raster: CpuRaster, pixelX: number, pixelY: number): void {
  const { storage, width, height, transform } = raster;
  const x = clamp(pixelX * transform[0] + transform[2] - 0.5, 0, width - 1);
  const y = clamp(pixelY * transform[1] + transform[3] - 0.5, 0, height - 1);
  const column = Math.floor(x);
  const row = Math.floor(y);
  const topLeft = 4 * (row * width + column);
  const right = x > column ? 4 : 0;
  const down = y > row ? 4 * width : 0;
  const scale = storage instanceof Float32Array ? 1 : 1 / 255;
  for (let channel = 0; channel < 4; channel++) {
    const offset = topLeft + channel;
    const top = lerp(storage[offset], storage[offset + right], x - column);
    const bottom = lerp(storage[offset + down], storage[offset + down + right], x - column);
    color[channel] = scale * lerp(top, bottom, y - row);
  }
}

/** Runs `shade` on each pixel of `rows`, and dithers the result as `shaders/lib/layer.glsl` does. */
export function shadePixels(pixels: Uint8ClampedArray, width: number, rows: RowSubset, shade: PixelShader): void {
  const color = new Float32Array(4);
  for (let row = rows.first, offset = 0; offset < pixels.length; row += rows.step) {
    for (let column = 0; column < width; column++) {
      shade(color, column + 0.5, row + 0.5);
      const ditherOffset = getDitherOffset(column, row);
      for (let channel = 0; channel < 4; channel++) pixels[offset++] = 255 * color[channel] + ditherOffset;
    }
  }
}

function extractBrightLight(color: Float32Array, threshold: number): void {
  const weight = smoothstep(threshold - 0.05, threshold + 0.35, Math.max(color[0], color[1], color[2]));
  for (let channel = 0; channel < 3; channel++) color[channel] = weight * toLinearLight(color[channel]);
}

/** The reference for `GpuRasterProcessor`. */
export class CpuRasterProcessor implements RasterProcessor<CpuRaster['storage']> {
  readonly #buffers: Float32Array[] = [];
  readonly #sample = new Float32Array(4);
  #passIndex = 0;

  beginFrame(): void {
    this.#passIndex = 0;
  }

  resample(input: CpuRaster, grid: SamplingGrid, brightPassThreshold?: number): CpuRaster {
    const { tapCount, transform } = grid;
    const sample = this.#sample;
    return this.runPass(grid, (color, x, y) => {
      color.fill(0);
      for (let row = 0.5; row < tapCount; row++) {
        for (let column = 0.5; column < tapCount; column++) {
          const pixelX = (x - 0.5 + column / tapCount - transform[2]) / transform[0];
          sampleRaster(sample, input, pixelX, (y - 0.5 + row / tapCount - transform[3]) / transform[1]);
          if (brightPassThreshold !== undefined) extractBrightLight(sample, brightPassThreshold);
          for (let channel = 0; channel < 4; channel++) color[channel] += sample[channel] / tapCount ** 2;
        }
      }
    });
  }

  convolve(input: CpuRaster, sigma: number, axis: 0 | 1): CpuRaster {
    const { storage, width, height } = input;
    const radius = getKernelRadius(sigma);
    const weights = Array.from({ length: 2 * radius + 1 }, (_, tap) => Math.exp(-0.5 * ((tap - radius) / sigma) ** 2));
    const scale = (storage instanceof Float32Array ? 1 : 1 / 255) / weights.reduce((sum, weight) => sum + weight);
    return this.runPass(input, (color, x, y) => {
      color.fill(0);
      for (let tap = -radius; tap <= radius; tap++) {
        const column = clamp(x - 0.5 + tap * (1 - axis), 0, width - 1);
        const offset = 4 * (clamp(y - 0.5 + tap * axis, 0, height - 1) * width + column);
        const weight = scale * weights[tap + radius];
        for (let channel = 0; channel < 4; channel++) color[channel] += weight * storage[offset + channel];
      }
    });
  }

  mix(base: CpuRaster, other: CpuRaster, weight: number): CpuRaster {
    const { transform } = base;
    const sample = this.#sample;
    return this.runPass(base, (color, x, y) => {
      fetchTexel(color, base, x, y);
      sampleRaster(sample, other, (x - transform[2]) / transform[0], (y - transform[3]) / transform[1]);
      for (let channel = 0; channel < 4; channel++) color[channel] = lerp(color[channel], sample[channel], weight);
    });
  }

  /** Runs `shade` on each texel centre of a new raster with the given size and transform. */
  runPass({ width, height, transform }: Omit<CpuRaster, 'storage'>, shade: PixelShader): CpuRaster {
    const index = this.#passIndex++;
    if (this.#buffers[index]?.length !== 4 * width * height)
      this.#buffers[index] = new Float32Array(4 * width * height);
    const storage = this.#buffers[index];
    const color = new Float32Array(4);
    for (let row = 0, offset = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        shade(color, column + 0.5, row + 0.5);
        for (let channel = 0; channel < 4; channel++) storage[offset++] = color[channel];
      }
    }
    return { storage, width, height, transform };
  }
}
