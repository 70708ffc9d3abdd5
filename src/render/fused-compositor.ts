import type { Rgba } from '../color/css.ts';
import type { PixelOperation } from '../effects/common/gpu-effect.ts';
import type { Device, PixelRect } from '../gl/device.ts';
import { LayerCompositor, type LayerPass } from '../gl/layer-compositor.ts';
import type { AnyProgramSource } from '../gl/program.ts';
import type { GpuMask } from './mask-gpu.ts';

/** One step of `color = mix(from, to, opacity × coverage)` after a layer's `shade()`. */
export interface FusedStep {
  /**
   * `mask` scales the colour; a texture is a filter's input, which the colour is mixed with; an operation is mixed with
   * the colour that it is applied to.
   */
  readonly action: 'mask' | { readonly backdrop: WebGLTexture } | PixelOperation;
  readonly opacity: number;
  readonly mask?: GpuMask;
}

function generateGlsl(steps: readonly FusedStep[]): string {
  const declarations: string[] = [];
  const statements = steps.map(({ action, mask }, index) => {
    const prefix = `uFused${index}`;
    const fetch = (name: string): string => {
      declarations.push(`uniform sampler2D ${prefix}${name};`);
      return `texelFetch(${prefix}${name}, ivec2(gl_FragCoord.xy), 0)`;
    };
    declarations.push(`uniform float ${prefix}Opacity;`);
    const coverage = mask ? `(${mask.isInverted ? '1.0 - ' : ''}${fetch('Mask')}.r)` : '1.0';
    const weight = `${prefix}Opacity * ${coverage}`;
    if (action === 'mask') return `fusedColor *= ${weight};`;
    if ('backdrop' in action) return `fusedColor = mix(${fetch('Backdrop')}, fusedColor, ${weight});`;
    declarations.push(action.glsl);
    return `fusedColor = mix(fusedColor, ${action.functionName}(clamp(fusedColor, 0.0, 1.0), fusedPixel), ${weight});`;
  });
  return `
${declarations.join('\n')}
vec4 applyPixelOperations(vec4 fusedColor, vec2 fusedPixel) { ${statements.join(' ')} return fusedColor; }`;
}

function getStepKey({ action, mask }: FusedStep): string {
  const name = action === 'mask' ? action : 'backdrop' in action ? 'backdrop' : action.functionName;
  return `${name}:${mask?.isInverted}`;
}

const fusedPrograms = new WeakMap<AnyProgramSource, Record<string, AnyProgramSource>>();

function getFusedProgram(program: AnyProgramSource, steps: readonly FusedStep[]): AnyProgramSource {
  const variants = fusedPrograms.get(program) ?? {};
  fusedPrograms.set(program, variants);
  const key = steps.map(getStepKey).join();
  variants[key] ??= {
    ...program,
    defines: { ...program.defines, PIXEL_OPERATIONS: true },
    // Prepended, because a custom shader may define a macro `color` or a uniform `mix`.
    fragment: `${generateGlsl(steps)}\n${program.fragment}`,
  };
  return variants[key];
}

function getStepUniforms({ action, opacity, mask }: FusedStep, index: number): object {
  const { backdrop, uniforms } = action as Partial<PixelOperation & { backdrop: WebGLTexture }>;
  const prefix = `uFused${index}`;
  return {
    ...uniforms,
    [`${prefix}Opacity`]: opacity,
    [`${prefix}Mask`]: mask?.texture,
    [`${prefix}Backdrop`]: backdrop,
  };
}

/** A layer output that adds masks and per-pixel filters to the layer's shader, so that they need no pass. */
export class FusedCompositor extends LayerCompositor {
  readonly #steps: readonly FusedStep[];
  readonly #bounds?: PixelRect;

  /** Draws are scissored to `bounds`. The caller initializes the pixels outside them. */
  constructor(device: Device, pass: LayerPass, steps: readonly FusedStep[], bounds?: PixelRect) {
    super(device, pass);
    this.#steps = steps;
    this.#bounds = bounds;
  }

  /** A clear would bypass the steps, which leave only transparency unchanged. */
  override tryClearBackground(color: Rgba): boolean {
    return color[3] === 0 && super.tryClearBackground(color);
  }

  protected override submit(
    program: AnyProgramSource,
    uniforms: object,
    blendMode: LayerPass['blend'],
    scissor?: PixelRect,
    vertexCount?: number,
  ): void {
    const rect = scissor && this.#bounds ? intersectRects(scissor, this.#bounds) : (scissor ?? this.#bounds);
    if (rect && (rect[2] <= rect[0] || rect[3] <= rect[1])) return;
    const fusedUniforms = Object.assign({}, uniforms, ...this.#steps.map(getStepUniforms));
    super.submit(getFusedProgram(program, this.#steps), fusedUniforms, blendMode, rect, vertexCount);
  }
}

function intersectRects(a: PixelRect, b: PixelRect): PixelRect {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}
