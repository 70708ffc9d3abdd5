import { metaballs } from '../effects/metaballs/index.ts';

const CHARGES = [
  [0.1, 0.3, 0.1],
  [0.33, 0.72, 0.12],
  [0.52, 0.24, 0.09],
  [0.7, 0.68, 0.11],
  [0.91, 0.32, 0.1],
];

export const metaballsPresets = {
  jelly: metaballs({ look: 'glossy', count: 16, size: 1.05, seed: 3 }),
  lavaLamp: metaballs({
    motion: 'lava',
    look: 'glow',
    count: 13,
    palette: ['#ff1f5a', '#ff5e2b', '#ffa41f'],
    background: '#1c0526',
  }),
  bubblegum: metaballs({
    look: 'glossy',
    palette: ['#ffb36b', '#ff7aa8', '#e08aff', '#8fa6ff'],
    background: '#fff4ee',
    count: 22,
    seed: 6,
  }),
  rain: metaballs({ motion: 'drip', look: 'glossy', count: 33, size: 1.7, color: '#35b6ff', background: '#04142e' }),
  flicker: metaballs({
    motion: 'flame',
    count: 80,
    size: 1.05,
    palette: ['#f0183c', '#ff6a00', '#ffc933', '#fffbe0'],
    background: '#170512',
  }),
  nucleus: metaballs({
    motion: 'orbit',
    look: 'glow',
    count: 48,
    palette: ['#b8fff4', '#19d3ff', '#4b5bff', '#b03cff'],
    background: '#040616',
  }),
  topography: metaballs({
    look: 'contours',
    count: 18,
    palette: ['#3ee6b0', '#35b6ff', '#8f7bff'],
    background: '#06121f',
    speed: 0.5,
    seed: 4,
  }),
  ink: metaballs({
    look: 'outline',
    count: 36,
    color: '#1b1a3a',
    background: '#f7f3ea',
    lineWidth: 0.004,
    speed: 0.6,
    seed: 2,
  }),
  confetti: metaballs({ count: 1400, size: 0.78, speed: 1.5, seed: 1 }),
  rivals: metaballs({
    look: 'glossy',
    count: 14,
    size: 1.35,
    palette: ['#ff2e88', '#ff7a45', '#ffb938'],
    negativeColor: '#19c8ff',
    sources: CHARGES.map(([x, y, radius]) => ({ x, y, radius, charge: -1.5 })),
  }),
};
