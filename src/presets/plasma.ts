import { plasma } from '../effects/plasma/index.ts';

export const plasmaPresets = {
  dusk: plasma({ seed: 3 }),
  aurora: plasma({ palette: 'aurora', seed: 7, warp: 1.25, bands: 1.1 }),
  lagoon: plasma({ palette: 'ocean', seed: 12, scale: 0.85, folds: 1.3 }),
  magma: plasma({ palette: 'lava', seed: 21, bands: 1.7, warp: 1.3, folds: 1.4, speed: 0.7 }),
  sorbet: plasma({ palette: 'candy', seed: 5, folds: 0.6, scale: 1.1 }),
  oilSlick: plasma({
    palette: ['#07061a', '#2b1a8f', '#00b3c7', '#eaffd1', '#ff9e3d', '#d61f7a', '#2a0a45'],
    seed: 9,
    bands: 2.6,
    warp: 1.5,
    speed: 0.6,
  }),
  silk: plasma({ style: 'mesh', palette: ['#635bff', '#00d4ff', '#ff80b5', '#fff'], seed: 2 }),
  afterglow: plasma({ style: 'mesh', palette: ['#14063d', '#5b1fd6', '#ff3d77', '#ffb057'], seed: 6, folds: 1.2 }),
  glacier: plasma({ style: 'mesh', palette: ['#0a2a8c', '#1f8bff', '#7ff0e0', '#f2fbff'], seed: 11, warp: 1.15 }),
  teslaCoil: plasma({ style: 'filaments', palette: 'blue', threads: 11, warp: 1.3, seed: 4 }),
  // On a wide canvas, the electrode is on the bottom edge.
  solarFlare: plasma({
    style: 'filaments',
    palette: 'ember',
    threads: 22,
    scale: 1.5,
    offsetY: 0.5,
    seed: 8,
    speed: 0.6,
  }),
  // These four are calm enough to sit behind body text: dark text on the first two, light on the others.
  pearl: plasma({ palette: 'pearl', seed: 2, folds: 1.2, speed: 0.5 }),
  linen: plasma({ palette: ['#fbf6ee', '#f6e7d6', '#fdf0e6', '#f9dfd2', '#fffaf3'], seed: 15, folds: 1.6, speed: 0.4 }),
  midnight: plasma({ palette: 'midnight', seed: 4, folds: 0.9, speed: 0.5 }),
  evergreen: plasma({ palette: ['#02110f', '#05302b', '#0a4a3f', '#06313a', '#031c24'], seed: 18, speed: 0.5 }),
  demoscene: plasma({ style: 'classic', cellSize: 6, speed: 0.25 }),
};
