import type { ObjectHelp, ParamHelp } from '../schema/help.ts';
import type { shapeParams } from './schema.ts';

function describeLength(label: string, subject: string, maxSliderValue = 1): ParamHelp {
  const description = `${subject}, as a fraction of the canvas's shorter side.`;
  return { label, description, sliderRange: [0, maxSliderValue] };
}

const commonHelp = {
  shape: { label: 'Shape', description: 'The name of a built-in shape, or an outline.' },
  x: { label: 'X', description: "The centre, as a fraction of the canvas's width.", sliderRange: [0, 1] },
  y: { label: 'Y', description: "The centre, as a fraction of the canvas's height from the top.", sliderRange: [0, 1] },
  rotation: { label: 'Rotation', description: 'In degrees, clockwise.', sliderRange: [-180, 180] },
  stroke: describeLength('Stroke', 'Replaces the fill with a line of this width, centred on the boundary', 0.1),
} satisfies ObjectHelp;

/** The help of each shape's parameters, with the keys of `shapeParams`. */
export const shapeHelp: { readonly [Name in keyof typeof shapeParams]: ObjectHelp<(typeof shapeParams)[Name]> } = {
  circle: { ...commonHelp, radius: describeLength('Radius', 'The radius', 0.5) },
  bar: {
    ...commonHelp,
    radius: describeLength('Radius', 'Half the thickness', 0.25),
    length: describeLength('Length', 'The distance between the centres of the round caps (infinite by default)', 2),
  },
  box: {
    ...commonHelp,
    width: describeLength('Width', 'The width', 2),
    height: describeLength('Height', 'The height', 2),
    cornerRadius: describeLength('Corner radius', 'One radius, or four clockwise from the top left', 0.25),
  },
  star: {
    ...commonHelp,
    radius: describeLength('Radius', 'The distance to the outer vertices', 0.5),
    points: { label: 'Points', description: 'The number of outer vertices.', sliderRange: [3, 16] },
    inner: { label: 'Inner radius', description: 'The distance to the inner vertices, as a fraction of `radius`.' },
  },
  polygon: {
    ...commonHelp,
    radius: describeLength('Radius', 'The distance to the vertices', 0.5),
    sides: { label: 'Sides', description: 'The number of sides.', sliderRange: [3, 16] },
  },
  outline: {
    ...commonHelp,
    size: describeLength('Size', 'The longer side of the `viewBox`, or else of the bounding box', 2),
  },
};
