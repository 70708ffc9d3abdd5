import { DATA_TEXTURE_WIDTH } from '../util/typed-arrays.ts';

/**
 * Formats by their WebGPU names. Only rendering to `rgba16float` needs an extension. `rgba32float` is not renderable, so
 * passes store float bits in `rgba32uint`.
 */
export type TextureFormat =
  | 'rgba8unorm'
  | 'rgba8unorm-srgb'
  | 'r8unorm'
  | 'rgba8uint'
  | 'rgba32uint'
  | 'rgba16float'
  | 'rgba32float'
  | 'r32sint'
  | 'rg32sint';

/** `linear` requires a `unorm` format or `rgba16float`. */
export type TextureFilter = 'nearest' | 'linear';

export class Texture {
  readonly handle: WebGLTexture;
  width = 0;
  height = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #glFormat: readonly [internalFormat: GLenum, format: GLenum, type: GLenum];

  constructor(gl: WebGL2RenderingContext, format: TextureFormat, filter: TextureFilter = 'nearest') {
    const glFormats = {
      rgba8unorm: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE],
      'rgba8unorm-srgb': [gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE],
      r8unorm: [gl.R8, gl.RED, gl.UNSIGNED_BYTE],
      rgba8uint: [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE],
      rgba32uint: [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT],
      r32sint: [gl.R32I, gl.RED_INTEGER, gl.INT],
      rg32sint: [gl.RG32I, gl.RG_INTEGER, gl.INT],
      rgba16float: [gl.RGBA16F, gl.RGBA, gl.HALF_FLOAT],
      rgba32float: [gl.RGBA32F, gl.RGBA, gl.FLOAT],
    } as const;
    this.#gl = gl;
    this.#glFormat = glFormats[format];
    this.handle = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    // llvmpipe rounds filtered 8-bit texels to 8 bits, which shows as a grid, unless one axis uses mirrored repeat.
    const [glFilter, wrapT] = filter === 'linear' ? [gl.LINEAR, gl.MIRRORED_REPEAT] : [gl.NEAREST, gl.CLAMP_TO_EDGE];
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, glFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, glFilter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrapT);
  }

  /** Reallocates the texture, filled with zeros, if its size differs. */
  resize(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    const gl = this.#gl;
    const [internalFormat, format, type] = this.#glFormat;
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    gl.texImage2D(gl.TEXTURE_2D, 0, internalFormat, width, height, 0, format, type, null);
    this.width = width;
    this.height = height;
  }

  /**
   * Uploads the first `texelCount` texels of `data` in rows of `DATA_TEXTURE_WIDTH`, for `fetchElement()` in
   * `shaders/lib/data-texture.glsl`. The texture grows to hold all of `data`, whose length must be a whole row count.
   */
  uploadArray(data: Float32Array | Int32Array | Uint32Array | Uint8Array, texelCount: number, channelCount = 4): void {
    const rowCount = data.length / DATA_TEXTURE_WIDTH / channelCount;
    if (rowCount > this.height) {
      const maxTextureSize = this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE);
      if (maxTextureSize && rowCount > maxTextureSize) {
        throw new RangeError(
          `A data texture needs ${rowCount} rows, but MAX_TEXTURE_SIZE is ${maxTextureSize}. Reduce the count or size of the shapes.`,
        );
      }
      this.resize(DATA_TEXTURE_WIDTH, rowCount);
    }
    this.upload(data, Math.min(texelCount, DATA_TEXTURE_WIDTH), Math.ceil(texelCount / DATA_TEXTURE_WIDTH));
  }

  /** Resizes the texture to one row and uploads `table`, which has four channels per entry. */
  uploadLookupTable(table: Float32Array): void {
    this.resize(table.length / 4, 1);
    this.upload(table);
  }

  /** Overwrites the `width` × `height` texels at the origin. */
  upload(data: ArrayBufferView, width: number = this.width, height: number = this.height): void {
    const gl = this.#gl;
    const [, format, type] = this.#glFormat;
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, format, type, data);
  }

  dispose(): void {
    this.#gl.deleteTexture(this.handle);
  }
}
