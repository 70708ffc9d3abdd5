import { type AnyProgramSource, Program } from './program.ts';

/** Integer pixel bounds with the origin at the bottom left. `right` and `top` are exclusive. */
export type PixelRect = readonly [left: number, bottom: number, right: number, top: number];

/** The arguments of `blendFuncSeparate`. */
export type BlendFactors = readonly [srcRgb: GLenum, dstRgb: GLenum, srcAlpha: GLenum, dstAlpha: GLenum];

/** The complete state of one draw call. */
export interface DrawCommand {
  readonly program: AnyProgramSource;
  readonly uniformGroups: readonly object[];
  /** `null` is the canvas's drawing buffer. */
  readonly framebuffer: WebGLFramebuffer | null;
  readonly viewport: PixelRect;
  readonly scissor?: PixelRect;
  /** Blending is disabled if this is omitted. */
  readonly blend?: BlendFactors;
  /** Defaults to `FUNC_ADD`. */
  readonly blendEquation?: GLenum;
  /** Defaults to 3, for the fullscreen triangle. */
  readonly vertexCount?: number;
}

interface ProvokingVertexExtension {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: GLenum;
  provokingVertexWEBGL(mode: GLenum): void;
}

const POLL_INTERVAL_MS = 4;

/** A WebGL2 context and its program cache, which any number of scene renderers can share. */
export class Device {
  readonly gl: WebGL2RenderingContext;
  /** Incremented on each context restoration, which invalidates every GL object created before it. */
  generation = 0;
  readonly #programs = new Map<AnyProgramSource, Program>();
  readonly #listeners = new AbortController();
  #parallelCompileExtension: KHR_parallel_shader_compile | null = null;
  /** Set during a dry run. */
  #collectedPrograms?: Set<Program>;

  /** `onContextChange` is called when the context is lost, and again when it is restored. */
  constructor(gl: WebGL2RenderingContext, onContextChange?: (isLost: boolean) => void) {
    this.gl = gl;
    const handleLoss = (event: Event): void => {
      // Browsers restore a context only if the event's default action was prevented.
      event.preventDefault();
      onContextChange?.(true);
    };
    const handleRestoration = (): void => {
      this.#programs.clear();
      this.generation++;
      this.#initializeContext();
      onContextChange?.(false);
    };
    const { signal } = this.#listeners;
    gl.canvas.addEventListener('webglcontextlost', handleLoss, { signal });
    gl.canvas.addEventListener('webglcontextrestored', handleRestoration, { signal });
    this.#initializeContext();
  }

  draw(command: DrawCommand): void {
    const { program, uniformGroups, framebuffer, viewport, scissor, blend, vertexCount = 3 } = command;
    const { gl } = this;
    if (this.#collectedPrograms) {
      this.#collectedPrograms.add(this.#getProgram(program));
      return;
    }
    this.#getProgram(program).bind(uniformGroups);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(viewport[0], viewport[1], viewport[2] - viewport[0], viewport[3] - viewport[1]);
    if (blend) {
      gl.enable(gl.BLEND);
      gl.blendFuncSeparate(...blend);
      gl.blendEquation(command.blendEquation ?? gl.FUNC_ADD);
    } else {
      gl.disable(gl.BLEND);
    }
    if (scissor) {
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(scissor[0], scissor[1], scissor[2] - scissor[0], scissor[3] - scissor[1]);
    }
    gl.drawArrays(program.isTriangleStrip ? gl.TRIANGLE_STRIP : gl.TRIANGLES, 0, vertexCount);
    if (scissor) gl.disable(gl.SCISSOR_TEST);
  }

  /** Clears a normalized or float framebuffer to `color`. */
  clear(framebuffer: WebGLFramebuffer | null, color: readonly number[] = [0, 0, 0, 0]): void {
    const { gl } = this;
    if (this.#collectedPrograms) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.clearColor(color[0], color[1], color[2], color[3]);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  /** Copies the `width` × `height` pixels at the origin of `source` to `destination`. */
  blit(source: WebGLFramebuffer, destination: WebGLFramebuffer | null, width: number, height: number): void {
    const { gl } = this;
    if (this.#collectedPrograms) return;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, destination);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  get canCompileInParallel(): boolean {
    return !!this.#parallelCompileExtension;
  }

  /**
   * Calls `render` as a dry run, in which `draw` only starts compiling its program and nothing is written. Returns the
   * programs that it used and that are not linked yet.
   */
  collectPrograms(render: () => void): Program[] {
    const programs = new Set<Program>();
    this.#collectedPrograms = programs;
    try {
      render();
    } finally {
      this.#collectedPrograms = undefined;
    }
    return [...programs].filter((program) => !program.isLinked);
  }

  /** Resolves when `programs` are linked or the context is lost, without blocking. Rejects if one fails to compile. */
  async waitForPrograms(programs: readonly Program[]): Promise<void> {
    const { gl } = this;
    const status = this.#parallelCompileExtension?.COMPLETION_STATUS_KHR;
    const isComplete = ({ handle }: Program): boolean => gl.getProgramParameter(handle, status as GLenum);
    await (status ? this.#waitUntil(() => programs.every(isComplete)) : this.waitForIdle());
    for (const program of programs) if (!gl.isContextLost()) program.finishLinking();
  }

  /** Resolves when all commands so far have been executed or the context is lost, without blocking. */
  async waitForIdle(): Promise<void> {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    await this.#waitUntil(() => gl.getSyncParameter(fence as WebGLSync, gl.SYNC_STATUS) === gl.SIGNALED);
    gl.deleteSync(fence);
  }

  dispose(): void {
    this.#listeners.abort();
    for (const program of this.#programs.values()) program.dispose();
    this.#programs.clear();
  }

  async #waitUntil(isDone: () => boolean): Promise<void> {
    while (!this.gl.isContextLost() && !isDone()) await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }

  #getProgram(source: AnyProgramSource): Program {
    let program = this.#programs.get(source);
    if (!program) {
      program = new Program(this.gl, source);
      this.#programs.set(source, program);
    }
    return program;
  }

  #initializeContext(): void {
    this.#parallelCompileExtension = this.gl.getExtension('KHR_parallel_shader_compile');
    // Flat varyings are equal at all vertices of our triangles, and Metal and Direct3D emulate the last-vertex default.
    const extension: ProvokingVertexExtension | null = this.gl.getExtension('WEBGL_provoking_vertex');
    extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  }
}
