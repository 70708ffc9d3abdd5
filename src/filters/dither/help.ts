import type { EffectHelp } from '../../scene/layer-help.ts';
import type { ditherParams } from './schema.ts';

export const help: EffectHelp<typeof ditherParams> = {
  label: 'Dither',
  description: 'Ordered dithering of the layers below to a small palette.',
  category: 'filter',
  params: {
    palette: {
      label: 'Palette',
      description:
        'The only colours in the output, at most 256. By default each channel is reduced to `levels` values.',
    },
    levels: {
      label: 'Levels',
      description: 'The number of values in each channel, if there is no `palette`.',
      sliderRange: [2, 12],
    },
    size: {
      label: 'Size',
      description: "The side of a cell, as a fraction of the canvas's shorter side. It is rounded to whole pixels.",
      sliderRange: [0, 0.02],
    },
  },
};
