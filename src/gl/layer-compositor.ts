import fillFragment from '../../shaders/lib/fill.frag';
import type { Rgba } from '../color/css.ts';
import type { BlendFactors, Device, PixelRect } from './device.ts';
import type { AnyProgramSource, ProgramSource } from './program.ts';

const FILL_PROGRAM: ProgramSource<{ uColor: Rgba }> = { fragment: fillFragment };

type BlendMode = 'normal' | 'add' | 'screen' | 'multiply';

/** The blend factors of each draw call that `mode` needs, for premultiplied colours. */
function getBlendPasses(gl: WebGL2RenderingContext, mode: BlendMode): readonly BlendFactors[] {
  const { ZERO, ONE, DST_COLOR, ONE_MINUS_SRC_COLOR, ONE_MINUS_SRC_ALPHA, ONE_MINUS_DST_ALPHA } = gl;
  switch (mode) {
    case 'normal':
      return [[ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA]];
    case 'add':
      return [[ONE, ONE, ONE, ONE]];
    case 'screen':
      return [[ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA]];
    case 'multiply':
      // Multiply has three terms and the blend equation has two: the second draw adds source × (1 − destination alpha).
      return [
        [DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE],
        [ONE_MINUS_DST_ALPHA, ONE, ONE_MINUS_DST_ALPHA, ONE],
      ];
  }
}

/** Where and how one layer is composited in one frame. */
export interface LayerPass {
  /** `null` is the canvas's drawing buffer. The frame occupies the bottom left corner. */
  readonly framebuffer: WebGLFramebuffer | null;
  readonly width: number;
  readonly height: number;
  readonly opacity: number;
  /** Omitted for the bottom layer, which replaces the framebuffer's contents. */
  readonly blend?: BlendMode;
}

/** The output of a layer's final pass. Layers blend directly into the framebuffer, with no compositing pass. */
export class LayerCompositor {
  readonly device: Device;
  readonly pass: LayerPass;

  constructor(device: Device, pass: LayerPass) {
    this.device = device;
    this.pass = pass;
  }

  /**
   * Composites the premultiplied `color` over the whole frame if that needs no draw call, and returns whether it did.
   * If so, the layer may skip the pixels that have that colour.
   */
  tryClearBackground(color: Rgba): boolean {
    const { framebuffer, opacity, blend } = this.pass;
    if (blend) return color[3] === 0;
    this.device.clear(
      framebuffer,
      color.map((channel) => channel * opacity),
    );
    return true;
  }

  /** Draws with a fragment shader that includes `shaders/lib/layer.glsl`. No two draws may cover the same pixel. */
  draw<ProgramUniforms extends object>(
    program: ProgramSource<ProgramUniforms>,
    uniforms: NoInfer<ProgramUniforms>,
    vertexCount?: number,
  ): void {
    this.submit(program, uniforms, this.pass.blend, undefined, vertexCount);
  }

  /** Draws source-over on the layer's earlier draws. The effect's `hasOverdraw` must return true. */
  drawOver<ProgramUniforms extends object>(
    program: ProgramSource<ProgramUniforms>,
    uniforms: NoInfer<ProgramUniforms>,
    vertexCount?: number,
  ): void {
    this.submit(program, uniforms, 'normal', undefined, vertexCount);
  }

  /** Draws within `rect` only. */
  drawScissored<ProgramUniforms extends object>(
    program: ProgramSource<ProgramUniforms>,
    uniforms: NoInfer<ProgramUniforms>,
    rect: PixelRect,
  ): void {
    if (rect[2] > rect[0] && rect[3] > rect[1]) this.submit(program, uniforms, this.pass.blend, rect);
  }

  /** Draws within `rect`, and fills the rest of the frame with the premultiplied `background`. */
  drawOverBackground<ProgramUniforms extends object>(
    program: ProgramSource<ProgramUniforms>,
    uniforms: NoInfer<ProgramUniforms>,
    rect: PixelRect,
    background: Rgba,
  ): void {
    const { width, height } = this.pass;
    const [left, bottom, right, top] = rect;
    const isCleared = this.tryClearBackground(background);
    this.drawScissored(program, uniforms, rect);
    if (isCleared) return;
    const fillUniforms = { uColor: background };
    this.drawScissored(FILL_PROGRAM, fillUniforms, [0, 0, width, bottom]);
    this.drawScissored(FILL_PROGRAM, fillUniforms, [0, top, width, height]);
    this.drawScissored(FILL_PROGRAM, fillUniforms, [0, bottom, left, top]);
    this.drawScissored(FILL_PROGRAM, fillUniforms, [right, bottom, width, top]);
  }

  protected submit(
    program: AnyProgramSource,
    uniforms: object,
    blendMode: BlendMode | undefined,
    scissor?: PixelRect,
    vertexCount?: number,
  ): void {
    const { framebuffer, width, height, opacity } = this.pass;
    const uniformGroups = [{ uScreenSize: [width, height], uOpacity: opacity }, uniforms];
    const viewport = [0, 0, width, height] as const;
    for (const blend of blendMode ? getBlendPasses(this.device.gl, blendMode) : [undefined]) {
      this.device.draw({ program, uniformGroups, framebuffer, viewport, scissor, blend, vertexCount });
    }
  }
}
