import type { EffectHelp } from '../../scene/layer-help.ts';
import type { blurParams } from './schema.ts';

export const help: EffectHelp<typeof blurParams> = {
  label: 'Blur',
  description: 'A Gaussian blur of the layers below.',
  category: 'filter',
  params: {
    radius: {
      label: 'Radius',
      description: "The standard deviation, as a fraction of the canvas's shorter side.",
      sliderRange: [0, 0.2],
    },
  },
};
