import { fire } from '../effects/fire/index.ts';

export const firePresets = {
  inferno: fire({ height: 1.05, turbulence: 1.2, intensity: 0.95, speed: 0.9 }),
  campfire: fire({
    fuel: { y: 1.22, radius: 0.36 },
    height: 0.72,
    turbulence: 0.7,
  }),
  gasFlame: fire({ palette: 'blue', height: 0.5, turbulence: 0.5, intensity: 0.9 }),
  wildfire: fire({ wind: 0.55, height: 0.6, turbulence: 1.4, intensity: 0.8, seed: 4 }),
  witchfire: fire({ palette: 'toxic', height: 0.7, turbulence: 1.5, intensity: 0.75, speed: 0.9, seed: 8 }),
  blazingStar: fire({ palette: 'violet', fuel: { shape: 'star', y: 0.63, radius: 0.24 }, height: 0.34 }),
  // These three are calm enough to sit behind light body text.
  hearth: fire({ height: 0.3, intensity: 0.22, speed: 0.55, seed: 2 }),
  wisps: fire({ palette: 'ghost', height: 1, intensity: 0.2, turbulence: 1.3, speed: 0.33, seed: 5 }),
  velvet: fire({ palette: 'violet', height: 1.2, intensity: 0.2, wind: -0.3, speed: 0.3, seed: 6 }),
  arcade: fire({ style: 'classic', cellSize: 10, crisp: true, speed: 0.2 }),
};
