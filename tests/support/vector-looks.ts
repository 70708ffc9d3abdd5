const MERGED_AT_EDGE = [
  { x: 0.02, y: 0.3, radius: 0.25 },
  { x: 0.35, y: 0.6, radius: 0.15 },
  { x: 0.8, y: 0.9, radius: 0.2, charge: -1 },
];
const BORDERED = { sources: MERGED_AT_EDGE, color: '#f00', border: '#00f', negativeBorder: '#ff0', lineWidth: 0.03 };

/** Options of metaballs layers whose SVG and ASS exports must match the rendered frame. */
export const VECTOR_LOOK_CASES = [
  [
    'a red circle and a separate green star',
    {
      power: 8,
      sources: [
        { x: 0.2, radius: 0.2, color: '#f00' },
        { shape: 'star', x: 0.75, radius: 0.3, color: '#0f0' },
      ],
    },
  ],
  ['borders of both charges at the edge of the canvas', BORDERED],
  ['translucent borders and fills', { ...BORDERED, color: '#ff000080', border: '#0000ffa0', opacity: 0.8 }],
  ['a border at power 8', { ...BORDERED, power: 8 }],
  ['the border of a box', { ...BORDERED, sources: [{ shape: 'box', width: 0.8, height: 0.5, rotation: 20 }] }],
  ['the outline look', { ...BORDERED, look: 'outline', lineWidth: 0.01 }],
  ['the contours look', { sources: [{ x: 0.3, radius: 0.25 }], color: '#fc0', look: 'contours', lineWidth: 0.006 }],
];
