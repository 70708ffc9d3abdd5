import type { EffectHelp } from '../../scene/layer-help.ts';
import type { bloomParams } from './schema.ts';

export const help: EffectHelp<typeof bloomParams> = {
  label: 'Bloom',
  description: 'A wide, soft glow around the bright parts of the layers below.',
  category: 'filter',
  params: {
    intensity: { label: 'Intensity', description: 'Multiplies the light that is added.', sliderRange: [0, 3] },
    radius: {
      label: 'Radius',
      description:
        "The standard deviation of the middle of its three Gaussians, as a fraction of the canvas's shorter side.",
      sliderRange: [0.01, 0.2],
    },
    threshold: { label: 'Threshold', description: 'The brightness, from 0 to 1, at which a colour starts to glow.' },
  },
};
