import { type EffectSchema, findEffectSchema } from '../../scene/layer.ts';

/**
 * The type of `default` selects the uniform's type: a number is a `float`, a boolean a `bool`, 2 to 4 numbers a `vec2`
 * to `vec4`, and a CSS colour a premultiplied `vec4`. An image is a `sampler2D`.
 */
export type ParamDefinition =
  | { readonly default: number | readonly number[]; readonly min?: number; readonly max?: number }
  | { readonly default: string | boolean }
  | { readonly type: 'image'; readonly wrap?: 'clamp' | 'repeat' };

/** A custom effect, as plain data. */
export interface EffectDefinition<
  Name extends string = string,
  Params extends Record<string, ParamDefinition> = Record<string, ParamDefinition>,
> {
  readonly name: Name;
  readonly params?: Params;
  /** Rates in turns per second, by name. The shader gets a `float` of each name, from 0 up to 1. */
  readonly phases?: Readonly<Record<string, number>>;
  /** Makes the layer replace the layers below it, which the shader reads with `vec4 sampleInput(vec2 pixel)`. */
  readonly filter?: boolean;
  /** GLSL ES 3.00 that defines `vec4 shade(vec2 pixel)`, which returns premultiplied sRGB. */
  readonly shader: string;
}

export interface CustomEffectSchema extends EffectSchema {
  readonly definition: EffectDefinition;
}

/** The definition that `layer` was created from, or `undefined` for a built-in effect. */
export function findEffectDefinition(layer: { readonly effect?: unknown }): EffectDefinition | undefined {
  return (findEffectSchema(layer) as Partial<CustomEffectSchema> | undefined)?.definition;
}
