import type { EffectHelp } from '../../scene/layer-help.ts';
import type { halftoneParams } from './schema.ts';

export const help: EffectHelp<typeof halftoneParams> = {
  label: 'Halftone',
  description: 'Reproduces the layers below with dots of varying size, as in print.',
  category: 'filter',
  params: {
    size: {
      label: 'Size',
      description: "The distance between dots, as a fraction of the canvas's shorter side.",
      sliderRange: [0.004, 0.06],
    },
    angle: { label: 'Angle', description: 'The rotation of the screen, in degrees clockwise.', sliderRange: [0, 90] },
    color: {
      label: 'Color',
      description: 'The colour of the ink. By default each dot takes its colour from the layers below.',
    },
    background: { label: 'Background', description: 'The colour between the dots. May be `transparent`.' },
  },
};
