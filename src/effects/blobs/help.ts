import type { EffectHelp } from '../../scene/layer-help.ts';
import type { blobsParams } from './schema.ts';

export const help: EffectHelp<typeof blobsParams> = {
  label: 'Blobs',
  description: 'Liquid spheres that merge in three dimensions.',
  styleParam: 'motion',
  params: {
    sources: { label: 'Sources', description: 'Spheres at given positions.' },
    count: { label: 'Count', description: 'The number of moving spheres. They are added to any `sources`.' },
    motion: { label: 'Motion', description: 'How the moving spheres move.' },
    bounds: {
      label: 'Bounds',
      description: 'Whether the moving spheres spread over the whole canvas or stay in the unit cube.',
    },
    size: { label: 'Size', description: 'Multiplies the radius of the moving spheres.' },
    color: {
      label: 'Color',
      description: 'The colour of spheres that have none of their own. Without it they take theirs from `palette`.',
    },
    palette: { label: 'Palette', description: 'The colours of the spheres.' },
    background: { label: 'Background', description: 'May be `transparent`.' },
    metal: { label: 'Metal', description: 'From 0, a coloured liquid, to 1, a mirror.' },
    glow: { label: 'Glow', description: 'The strength of the emission.' },
    yaw: {
      label: 'Yaw',
      description: 'Degrees that the camera has orbited the cube, to the right.',
      sliderRange: [-180, 180],
    },
    pitch: { label: 'Pitch', description: 'Degrees that the camera is elevated above the cube.' },
    zoom: { label: 'Zoom', description: "At 1, the centre plane of the cube spans the canvas's shorter side." },
  },
  sourceParams: {
    x: { label: 'X', description: 'In the unit cube, from the left.', sliderRange: [0, 1] },
    y: { label: 'Y', description: 'From the top.', sliderRange: [0, 1] },
    z: { label: 'Z', description: 'From the front.', sliderRange: [0, 1] },
    radius: { label: 'Radius', description: "As a fraction of the cube's side.", sliderRange: [0, 0.5] },
    charge: {
      label: 'Charge',
      description: 'Multiplies its field. A negative charge subtracts from the others.',
      sliderRange: [-3, 3],
    },
    color: { label: 'Color', description: "By default the layer's." },
  },
};
