import fullscreenTriangle from '../../shaders/lib/fullscreen-triangle.vert';
import precision from '../../shaders/lib/precision.glsl';
import { createUniformSetters, type UniformSetters, type UniformValue } from './uniforms.ts';

export type { UniformValue };

/** Preprocessor constants. `true` and `false` become 1 and 0. */
export type Defines = Readonly<Record<string, number | boolean>>;

/** The GLSL of a program. `ProgramUniforms` is the type of the uniforms that a draw call must supply. */
export interface ProgramSource<ProgramUniforms extends object> {
  readonly fragment: string;
  /** Defaults to a fullscreen triangle. */
  readonly vertex?: string;
  readonly defines?: Defines;
  /** Whether the vertices form a triangle strip. By default they form a triangle list. */
  readonly isTriangleStrip?: boolean;
  /** Type-only marker for `ProgramUniforms`; never set. */
  readonly uniformsType?: (uniforms: ProgramUniforms) => void;
}

/** A program with any uniforms. */
export type AnyProgramSource = ProgramSource<never>;

/**
 * A program, whose compilation starts on construction and may run in parallel until its first use. There are no vertex
 * attributes: vertex shaders derive positions from `gl_VertexID`.
 */
export class Program {
  readonly handle: WebGLProgram;
  readonly #gl: WebGL2RenderingContext;
  readonly #shaders: readonly WebGLShader[];
  #setters?: UniformSetters;

  constructor(gl: WebGL2RenderingContext, { fragment, vertex = fullscreenTriangle, defines = {} }: AnyProgramSource) {
    const constants = Object.entries(defines).map(([name, value]) => `#define ${name} ${Number(value)}\n`);
    this.#gl = gl;
    this.handle = gl.createProgram();
    this.#shaders = [vertex, fragment].map((source, index) => {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER) as WebGLShader;
      gl.shaderSource(shader, `#version 300 es\n${constants.join('')}${precision}\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return shader;
    });
    gl.linkProgram(this.handle);
  }

  get isLinked(): boolean {
    return !!this.#setters;
  }

  /** Blocks until the program is linked. Throws the compiler's log if it failed. */
  finishLinking(): void {
    const gl = this.#gl;
    if (this.#setters) return;
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
      const shaderLogs = this.#shaders.map((shader) => gl.getShaderInfoLog(shader));
      throw new Error(`A shader failed to compile:\n${shaderLogs.join('')}${gl.getProgramInfoLog(this.handle)}`);
    }
    this.#setters = createUniformSetters(gl, this.handle);
  }

  bind(uniformGroups: readonly object[]): void {
    this.finishLinking();
    const setters = this.#setters as UniformSetters;
    // biome-ignore lint/correctness/useHookAtTopLevel: this is WebGL, not a React hook
    this.#gl.useProgram(this.handle);
    if (import.meta.env.MODE === 'test') assertUniformsSupplied(Object.keys(setters), uniformGroups);
    for (const uniforms of uniformGroups as readonly Record<string, UniformValue | undefined>[]) {
      for (const name in uniforms) {
        const value = uniforms[name];
        if (value !== undefined) setters[name]?.(value);
      }
    }
  }

  dispose(): void {
    for (const shader of this.#shaders) this.#gl.deleteShader(shader);
    this.#gl.deleteProgram(this.handle);
  }
}

/** The compiler checks uniforms against their TypeScript type; this checks that type against the GLSL. */
function assertUniformsSupplied(activeNames: readonly string[], uniformGroups: readonly object[]): void {
  const missingNames = activeNames.filter((name) => !uniformGroups.some((uniforms) => name in uniforms));
  if (missingNames.length > 0) throw new Error(`The draw call does not set the uniforms ${missingNames.join(', ')}`);
}

/** Returns a function that maps `defines` to a variant of `source`. Equal defines give the same object. */
export function createVariantCache<ProgramDefines extends Defines, ProgramUniforms extends object>(
  source: ProgramSource<ProgramUniforms>,
): (defines: ProgramDefines) => ProgramSource<ProgramUniforms> {
  const variants: Record<string, ProgramSource<ProgramUniforms>> = {};
  return (defines) => {
    const key = JSON.stringify(defines);
    variants[key] ??= { ...source, defines: { ...defines } };
    return variants[key];
  };
}
