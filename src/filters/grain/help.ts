import type { EffectHelp } from '../../scene/layer-help.ts';
import type { grainParams } from './schema.ts';

export const help: EffectHelp<typeof grainParams> = {
  label: 'Grain',
  description: 'Film grain over the layers below. It is static at speed 0.',
  category: 'filter',
  params: {
    amount: { label: 'Amount', description: 'The strength of the noise, which is greatest in the midtones.' },
    size: {
      label: 'Size',
      description: "The size of a grain, as a fraction of the canvas's shorter side. It is at least one pixel.",
      sliderRange: [0, 0.006],
    },
  },
};
