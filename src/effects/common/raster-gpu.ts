import convolveFragment from '../../../shaders/filters/convolve.frag';
import mixFragment from '../../../shaders/filters/mix.frag';
import resampleFragment from '../../../shaders/filters/resample.frag';
import { createVariantCache, type ProgramSource } from '../../gl/program.ts';
import type { RenderTarget } from '../../gl/render-target.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import type { Texture, TextureFormat } from '../../gl/texture.ts';
import { getKernelRadius, type Raster, type RasterProcessor, type SamplingGrid } from './raster.ts';

export type GpuRaster = Raster<WebGLTexture>;

/** The arguments of `sampleRaster()` in `shaders/lib/raster.glsl`. */
export interface RasterUniforms {
  uInput: WebGLTexture;
  uInputTransform: readonly number[];
}

const getResampleProgram = createVariantCache<
  { BRIGHT_PASS: boolean },
  RasterUniforms & { uGridTransform: readonly number[]; uTapCount: number; uThreshold: number }
>({ fragment: resampleFragment });

const CONVOLVE_PROGRAM: ProgramSource<{
  uInput: WebGLTexture;
  uTexelSize: readonly number[];
  uDirection: readonly number[];
  uSigma: number;
  uKernelRadius: number;
}> = { fragment: convolveFragment };

const MIX_PROGRAM: ProgramSource<
  RasterUniforms & { uBase: WebGLTexture; uGridTransform: readonly number[]; uWeight: number }
> = { fragment: mixFragment };

export function getRasterUniforms({ storage, width, height, transform }: GpuRaster): RasterUniforms {
  return { uInput: storage, uInputTransform: transform.map((value, index) => value / (index % 2 ? height : width)) };
}

/** Wraps a filter's input, which is stored bottom row first and may be downscaled. */
export function toBackdropRaster(backdrop: Texture | undefined, frame: { width: number; height: number }): GpuRaster {
  const { handle, width, height } = backdrop as Texture;
  return { storage: handle, width, height, transform: [width / frame.width, -height / frame.height, 0, height] };
}

/** `rgba16float` if it is renderable, so that magnified gradients do not band; otherwise `fallback`. */
export function selectHighPrecisionFormat({ device: { gl } }: ResourceScope, fallback: TextureFormat): TextureFormat {
  const isRenderable = gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float');
  return isRenderable ? 'rgba16float' : fallback;
}

/** The nth pass of each frame reuses the nth render target, so a steady scene allocates nothing. */
export class GpuRasterProcessor implements RasterProcessor<WebGLTexture> {
  readonly #resources: ResourceScope;
  readonly #format: TextureFormat;
  readonly #targets: RenderTarget[] = [];
  #passIndex = 0;

  constructor(resources: ResourceScope, format: TextureFormat) {
    this.#resources = resources;
    this.#format = format;
  }

  beginFrame(): void {
    this.#passIndex = 0;
  }

  resample(input: GpuRaster, grid: SamplingGrid, brightPassThreshold?: number): GpuRaster {
    return this.runPass(grid, getResampleProgram({ BRIGHT_PASS: brightPassThreshold !== undefined }), {
      ...getRasterUniforms(input),
      uGridTransform: grid.transform,
      uTapCount: grid.tapCount,
      uThreshold: brightPassThreshold ?? 0,
    });
  }

  convolve(input: GpuRaster, sigma: number, axis: 0 | 1): GpuRaster {
    return this.runPass(input, CONVOLVE_PROGRAM, {
      uInput: input.storage,
      uTexelSize: [1 / input.width, 1 / input.height],
      uDirection: [1 - axis, axis],
      uSigma: sigma,
      uKernelRadius: getKernelRadius(sigma),
    });
  }

  mix(base: GpuRaster, other: GpuRaster, weight: number): GpuRaster {
    return this.runPass(base, MIX_PROGRAM, {
      ...getRasterUniforms(other),
      uBase: base.storage,
      uGridTransform: base.transform,
      uWeight: weight,
    });
  }

  /** Draws `program` into a new raster with the given size and transform. */
  runPass<ProgramUniforms extends object>(
    { width, height, transform }: Omit<GpuRaster, 'storage'>,
    program: ProgramSource<ProgramUniforms>,
    uniforms: NoInfer<ProgramUniforms>,
  ): GpuRaster {
    this.#targets[this.#passIndex] ??= this.#resources.createRenderTarget(this.#format, { filter: 'linear' });
    const target = this.#targets[this.#passIndex++];
    target.resize(width, height);
    target.draw(program, uniforms);
    return { storage: target.handle, width, height, transform };
  }
}
