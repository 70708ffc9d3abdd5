import type { Device } from './device.ts';
import type { ProgramSource } from './program.ts';
import { type PassOptions, RenderTarget } from './render-target.ts';
import type { TextureFormat } from './texture.ts';

/** Double-buffered simulation state. Each step reads `current` as `uPrevious`, draws the other target and swaps. */
export class PingPongTarget {
  #current: RenderTarget;
  #previous: RenderTarget;

  constructor(device: Device, format: TextureFormat) {
    this.#current = new RenderTarget(device, format);
    this.#previous = new RenderTarget(device, format);
  }

  get current(): WebGLTexture {
    return this.#current.handle;
  }

  /** The state one step before `current`. */
  get previous(): WebGLTexture {
    return this.#previous.handle;
  }

  resize(width: number, height: number): void {
    this.#current.resize(width, height);
    this.#previous.resize(width, height);
  }

  /** `ProgramUniforms` excludes `uPrevious`, which this method supplies. */
  step<ProgramUniforms extends object>(
    program: ProgramSource<ProgramUniforms>,
    uniforms: NoInfer<ProgramUniforms>,
    options?: PassOptions,
  ): void {
    const next = this.#previous;
    next.draw(program, { ...uniforms, uPrevious: this.current }, options);
    this.#previous = this.#current;
    this.#current = next;
  }

  dispose(): void {
    this.#current.dispose();
    this.#previous.dispose();
  }
}
