import type { EffectHelp } from '../../scene/layer-help.ts';
import type { asciiParams } from './schema.ts';

export const help: EffectHelp<typeof asciiParams> = {
  label: 'ASCII',
  description: 'Reproduces the layers below as a grid of characters.',
  category: 'filter',
  params: {
    size: {
      label: 'Size',
      description: "The height of a character cell, as a fraction of the canvas's shorter side.",
      sliderRange: [0.008, 0.08],
    },
    color: {
      label: 'Color',
      description: 'The colour of the characters. By default each takes its colour from the layers below.',
    },
    background: {
      label: 'Background',
      description:
        'The colour behind the characters. May be `transparent`. On a light one, dark input gets dense characters.',
    },
  },
};
