import type { EffectHelp } from '../../scene/layer-help.ts';
import type { fireParams } from './schema.ts';

export const help: EffectHelp<typeof fireParams> = {
  label: 'Fire',
  description: 'Fire, already burning at time 0.',
  styleParam: 'style',
  params: {
    style: {
      label: 'Style',
      description:
        '`flames` is made for any screen; `classic` and `tongues` are the two traditional cellular automata.',
    },
    palette: {
      label: 'Palette',
      description: 'From cold to hot. A list of exactly 256 colours has one for each level of heat.',
    },
    background: {
      label: 'Background',
      description: "What the fire is drawn over, in place of the palette's coldest colour. May be `transparent`.",
    },
    fuel: {
      label: 'Fuel',
      description: '`bottom` for the bottom edge, or up to 64 shapes. An empty list does not burn.',
      appliesWhen: { style: ['flames'] },
    },
    fuelColor: {
      label: 'Fuel color',
      description:
        "Paints the fuel's shapes in front of the fire. Without it they are white-hot; circles show only as flame.",
      appliesWhen: { style: ['flames'] },
    },
    cutout: {
      label: 'Cutout',
      description:
        "Hides the flames inside the fuel's shapes, so that what is behind the layer shows. On by default for filled element shapes.",
      appliesWhen: { style: ['flames'] },
    },
    height: {
      label: 'Height',
      description: "How far the flames reach above the fuel, as a fraction of the canvas's height.",
      appliesWhen: { style: ['flames'] },
    },
    wind: {
      label: 'Wind',
      description: 'How far the flames lean; 1 is 45° to the right.',
      appliesWhen: { style: ['flames'] },
    },
    turbulence: {
      label: 'Turbulence',
      description: 'How much the flames sway and curl.',
      appliesWhen: { style: ['flames'] },
    },
    intensity: {
      label: 'Intensity',
      description: 'A multiplier of the emitted light. At 0 nothing burns.',
      appliesWhen: { style: ['flames'] },
    },
    glow: {
      label: 'Glow',
      description: 'The strength of the halo that lights the surroundings. 0 is none.',
      appliesWhen: { style: ['flames'] },
    },
    sparks: {
      label: 'Sparks',
      description: 'The density of the embers that rise from the fuel. 0 is none.',
      appliesWhen: { style: ['flames'] },
    },
    smoke: {
      label: 'Smoke',
      description: 'The density of the smoke above the flames. 0 is none.',
      appliesWhen: { style: ['flames'] },
    },
    cellSize: {
      label: 'Cell size',
      description: "A cell's side in canvas pixels. By default about 1/200 of the height.",
      appliesWhen: { style: ['classic', 'tongues'] },
      sliderRange: [1, 32],
    },
    crisp: {
      label: 'Crisp',
      description: 'Shows cells as squares instead of blending them.',
      appliesWhen: { style: ['classic', 'tongues'] },
    },
    margin: {
      label: 'Margin',
      description: 'The number of columns on each side that stay cold.',
      appliesWhen: { style: ['classic', 'tongues'] },
      sliderRange: [0, 64],
    },
    flicker: {
      label: 'Flicker',
      description: 'New rows of fuel per second, with interpolation between them. At 60 it strobes.',
      appliesWhen: { style: ['tongues'] },
      sliderRange: [0.1, 12],
    },
  },
};
