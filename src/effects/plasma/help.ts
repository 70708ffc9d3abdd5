import type { EffectHelp } from '../../scene/layer-help.ts';
import type { plasmaParams } from './schema.ts';

export const help: EffectHelp<typeof plasmaParams> = {
  label: 'Plasma',
  description: 'Flowing colour.',
  styleParam: 'style',
  params: {
    style: {
      label: 'Style',
      description:
        '`waves` cycles through the palette, `mesh` is a soft gradient of all its colours, and `filaments` is electric threads. `classic` is the traditional formula exactly, and `smooth` is its continuous form.',
    },
    scale: { label: 'Scale', description: 'The size of the pattern: 2 is twice as large.', sliderRange: [0.25, 4] },
    rotation: { label: 'Rotation', description: 'Degrees clockwise about the centre.', sliderRange: [-180, 180] },
    offsetX: {
      label: 'Offset X',
      description: "Moves the pattern to the right, in fractions of the canvas's shorter side.",
      sliderRange: [-1, 1],
    },
    offsetY: {
      label: 'Offset Y',
      description: "Moves the pattern down, in fractions of the canvas's shorter side.",
      sliderRange: [-1, 1],
    },
    warp: { label: 'Warp', description: 'The strength of the distortion.' },
    palette: {
      label: 'Palette',
      description:
        'The colours. `mesh` shows up to 16 of them at once; `filaments` runs from the background to the brightest.',
      appliesWhen: { style: ['waves', 'mesh', 'filaments'] },
    },
    points: {
      label: 'Points',
      description: 'Up to 16 colours at fixed positions. By default each palette colour has a moving point.',
      appliesWhen: { style: ['mesh'] },
    },
    threads: {
      label: 'Threads',
      description: 'The number of threads that leave the centre.',
      appliesWhen: { style: ['filaments'] },
    },
    bands: {
      label: 'Bands',
      description: 'How many times the palette repeats between a trough and a crest.',
      appliesWhen: { style: ['waves'] },
    },
    folds: {
      label: 'Folds',
      description: 'The depth of the satin folds. 0 is a plain gradient.',
      appliesWhen: { style: ['waves', 'mesh'] },
    },
    coefficients: {
      label: 'Coefficients',
      description: 'The frequencies of red, green and blue.',
      appliesWhen: { style: ['classic', 'smooth'] },
      sliderRange: [-16, 16],
    },
    gain: {
      label: 'Gain',
      description: 'The brightness, in levels per unit of the sum.',
      appliesWhen: { style: ['classic', 'smooth'] },
      sliderRange: [0, 255],
    },
    terms: {
      label: 'Terms',
      description: "The function in each of the formula's nine terms.",
      appliesWhen: { style: ['classic', 'smooth'] },
    },
    cellSize: {
      label: 'Cell size',
      description: 'The side of a crisp cell, in canvas pixels.',
      appliesWhen: { style: ['classic', 'smooth'] },
      sliderRange: [1, 32],
    },
  },
  sourceParams: {
    x: { label: 'X', description: "A fraction of the canvas's width, from the left.", sliderRange: [0, 1] },
    y: { label: 'Y', description: "A fraction of the canvas's height, from the top.", sliderRange: [0, 1] },
    color: { label: 'Color', description: 'By default a colour of `palette`.' },
    weight: { label: 'Weight', description: 'The relative area of its colour.', sliderRange: [0, 4] },
  },
};
