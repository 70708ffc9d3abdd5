import type { EffectHelp } from '../../scene/layer-help.ts';
import type { imageParams } from './schema.ts';

export const help: EffectHelp<typeof imageParams> = {
  label: 'Image',
  description: 'A photo, a logo or any other bitmap.',
  category: 'image',
  params: {
    source: { label: 'Image', description: 'The pixels, at most 8,192 on a side.' },
    fit: { label: 'Fit', description: 'How the image is scaled to the canvas when `size` is omitted.' },
    x: { label: 'X', description: "The centre, as a fraction of the canvas's width.", sliderRange: [0, 1] },
    y: {
      label: 'Y',
      description: "The centre, as a fraction of the canvas's height, from the top.",
      sliderRange: [0, 1],
    },
    size: {
      label: 'Size',
      description: "The image's longer side, as a fraction of the canvas's shorter side. It overrides `fit`.",
      sliderRange: [0, 2],
    },
    rotation: { label: 'Rotation', description: 'Degrees clockwise.', sliderRange: [-180, 180] },
  },
};
