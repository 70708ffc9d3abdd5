import type { EffectHelp } from '../../scene/layer-help.ts';
import type { pixelateParams } from './schema.ts';

export const help: EffectHelp<typeof pixelateParams> = {
  label: 'Pixelate',
  description: 'Averages the layers below over square cells.',
  category: 'filter',
  params: {
    size: {
      label: 'Size',
      description: "The side of a cell, as a fraction of the canvas's shorter side.",
      sliderRange: [0, 0.15],
    },
  },
};
