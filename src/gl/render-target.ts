import type { Device, DrawCommand } from './device.ts';
import type { ProgramSource } from './program.ts';
import { Texture, type TextureFilter, type TextureFormat } from './texture.ts';

export interface RenderTargetOptions {
  readonly filter?: TextureFilter;
  /** The number of colour attachments. Defaults to 1. */
  readonly attachmentCount?: number;
}

export interface PassOptions extends Pick<DrawCommand, 'blend' | 'blendEquation' | 'scissor' | 'vertexCount'> {
  /** The viewport's rows, from `firstRow` to `endRow` exclusive. Defaults to all rows. */
  readonly firstRow?: number;
  readonly endRow?: number;
}

/** A framebuffer and the textures attached to it. */
export class RenderTarget {
  readonly framebuffer: WebGLFramebuffer;
  readonly textures: readonly Texture[];
  readonly #device: Device;

  constructor(device: Device, format: TextureFormat, { filter, attachmentCount = 1 }: RenderTargetOptions = {}) {
    const { gl } = device;
    this.#device = device;
    this.framebuffer = gl.createFramebuffer();
    this.textures = Array.from({ length: attachmentCount }, () => new Texture(gl, format, filter));
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    const attachments = this.textures.map(({ handle }, index) => {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + index, gl.TEXTURE_2D, handle, 0);
      return gl.COLOR_ATTACHMENT0 + index;
    });
    gl.drawBuffers(attachments);
  }

  /** The first attachment, for a sampler uniform. */
  get handle(): WebGLTexture {
    return this.textures[0].handle;
  }

  get width(): number {
    return this.textures[0].width;
  }

  get height(): number {
    return this.textures[0].height;
  }

  resize(width: number, height: number): void {
    for (const texture of this.textures) texture.resize(width, height);
  }

  /** Runs one pass with this target as its output. */
  draw<ProgramUniforms extends object>(
    program: ProgramSource<ProgramUniforms>,
    uniforms: NoInfer<ProgramUniforms>,
    { firstRow = 0, endRow = this.height, ...drawOptions }: PassOptions = {},
  ): void {
    this.#device.draw({
      program,
      uniformGroups: [uniforms],
      framebuffer: this.framebuffer,
      viewport: [0, firstRow, this.width, endRow],
      ...drawOptions,
    });
  }

  /** Clears a `unorm` target to transparent black. */
  clear(): void {
    this.#device.clear(this.framebuffer);
  }

  /** Clears the first attachment of a `uint` target to zero. */
  clearIntegers(): void {
    const { gl } = this.#device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
  }

  dispose(): void {
    this.#device.gl.deleteFramebuffer(this.framebuffer);
    for (const texture of this.textures) texture.dispose();
  }
}
