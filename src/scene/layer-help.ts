import type { ObjectHelp } from '../schema/help.ts';
import type { layerParams } from './layer.ts';

/** Presentation metadata for one effect. `params` omits those in `layerParams`. */
export interface EffectHelp<Params = Record<string, unknown>> {
  readonly label: string;
  readonly description: string;
  /** Omitted for an effect that generates an image from its parameters alone. */
  readonly category?: 'filter' | 'image' | 'group';
  /** The enum parameter whose values the viewer lists as the effect's styles, if it has one. */
  readonly styleParam?: keyof Params & string;
  readonly params: ObjectHelp<Omit<Params, keyof typeof layerParams>>;
  /** The parameters of each item of `sources`, other than those of its shape. */
  readonly sourceParams?: ObjectHelp;
}

export const layerHelp: ObjectHelp<typeof layerParams> = {
  opacity: { label: 'Opacity', description: 'From 0 (invisible) to 1.' },
  blend: { label: 'Blend', description: 'The blend mode with the layers below.' },
  speed: { label: 'Speed', description: 'Playback rate multiplier. 0 is a static image.', sliderRange: [0, 3] },
  seed: { label: 'Seed', description: 'The random seed, which selects a variation of the effect.' },
  mask: { label: 'Mask', description: 'A shape or a list of shapes, outside which the layer has no effect.' },
  maskFeather: {
    label: 'Mask feather',
    description: "The width over which the mask fades in from its edge, as a fraction of the canvas's shorter side.",
    sliderRange: [0, 0.5],
  },
  maskInvert: { label: 'Invert mask', description: 'Applies the layer outside the mask instead of inside.' },
};
