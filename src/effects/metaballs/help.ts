import type { EffectHelp } from '../../scene/layer-help.ts';
import { type metaballsParams, SURFACE_LOOKS } from './schema.ts';

const IN_FILLED_LOOKS = { look: ['flat', 'glow', ...SURFACE_LOOKS] };
const IN_GLASS = { look: ['glass'] };

export const help: EffectHelp<typeof metaballsParams> = {
  label: 'Metaballs',
  description: 'Shapes that merge like a liquid.',
  styleParam: 'look',
  params: {
    sources: {
      label: 'Sources',
      description: 'Sources with explicit positions: a list of shapes, or `{ x, y, radius }` with an array for each.',
    },
    count: {
      label: 'Count',
      description: 'The number of moving circles, in addition to any `sources`. Defaults to 0 if `sources` is set.',
    },
    motion: { label: 'Motion', description: 'The motion model of the moving circles.' },
    size: {
      label: 'Size',
      description: 'Multiplies the radius of the moving circles. At 1 they cover about a third of `area`.',
    },
    area: {
      label: 'Area',
      description: 'The bounds of the moving circles: left, top, right and bottom, as fractions of the canvas.',
    },
    power: { label: 'Power', description: 'The falloff exponent of sources that have no `power` of their own.' },
    look: {
      label: 'Look',
      description: 'The shading of the field. Defaults to `flat` if `sources` is set or `count` is 0 or above 500.',
    },
    color: {
      label: 'Color',
      description: 'The colour of positive sources that have no `color` of their own. It overrides `palette`.',
    },
    palette: {
      label: 'Palette',
      description:
        'The colours of the sources; in `chrome`, the tint of the reflections. Defaults to `silver` in `chrome` and `glass`.',
    },
    negativeColor: {
      label: 'Negative color',
      description: 'The colour of negative sources that have no `color` of their own.',
    },
    background: { label: 'Background', description: 'May be `transparent`, which is the default in `glass`.' },
    border: {
      label: 'Border',
      description: 'The colour of a line inside the edge of positive regions.',
      appliesWhen: IN_FILLED_LOOKS,
    },
    negativeBorder: {
      label: 'Negative border',
      description: 'The colour of a line inside the edge of negative regions.',
      appliesWhen: IN_FILLED_LOOKS,
    },
    lineWidth: {
      label: 'Line width',
      description: "The width of borders, outlines and contour lines, as a fraction of the canvas's shorter side.",
      sliderRange: [0, 0.03],
    },
    shadow: {
      label: 'Shadow',
      description: 'The strength of a soft drop shadow. Only `glass` has one by default.',
      appliesWhen: { look: SURFACE_LOOKS },
    },
    refraction: {
      label: 'Refraction',
      description: 'Multiplies the displacement of the layers below.',
      appliesWhen: IN_GLASS,
    },
    dispersion: {
      label: 'Dispersion',
      description: 'The variation of the refraction with wavelength, which produces colour fringes.',
      appliesWhen: IN_GLASS,
    },
    frost: { label: 'Frost', description: 'The amount of blur applied to the layers below.', appliesWhen: IN_GLASS },
  },
  sourceParams: {
    charge: {
      label: 'Charge',
      description: "Multiplies the source's field. A negative charge subtracts, and has its own fill.",
      sliderRange: [-3, 3],
    },
    power: {
      label: 'Power',
      description: "The falloff exponent: a higher value merges only at closer range. Defaults to the layer's `power`.",
    },
    color: { label: 'Color', description: "Overrides the layer's `color` and `palette` for this source." },
  },
};
