import { blobs } from '../effects/blobs/index.ts';
import { fire } from '../effects/fire/index.ts';
import { group } from '../effects/group/index.ts';
import { metaballs } from '../effects/metaballs/index.ts';
import { plasma } from '../effects/plasma/index.ts';
import { ascii } from '../filters/ascii/index.ts';
import { bloom } from '../filters/bloom/index.ts';
import { blur } from '../filters/blur/index.ts';
import { dither } from '../filters/dither/index.ts';
import { grain } from '../filters/grain/index.ts';
import { halftone } from '../filters/halftone/index.ts';
import { pixelate } from '../filters/pixelate/index.ts';
import type { Layer } from '../scene/layer.ts';
import { createWordmark } from './wordmark.ts';

function createScene(...layers: Layer[]): { readonly layers: readonly Layer[] } {
  return Object.freeze({ layers: Object.freeze(layers) });
}

/** Its size is a fraction of the shorter side, so it fits a portrait screen too. */
const wordmark = { shape: createWordmark(), size: 0.9 };

/** Scenes of several layers, by name. Each is `{ layers }`, so `[...scenePresets.bonfire.layers, grain()]` extends one. */
export const scenePresets = Object.freeze({
  // These two keep a contrast ratio of 4.5 with dark and with white body text respectively.
  daybreak: createScene(
    plasma({
      style: 'mesh',
      palette: ['#ffd9c2', '#ffc2dd', '#d9ccff', '#c2e4ff', '#fff8ee'],
      speed: 0.5,
      folds: 0.7,
      seed: 3,
    }),
    grain({ amount: 0.2, speed: 0 }),
  ),
  nightfall: createScene(
    plasma({ style: 'mesh', palette: ['#05041a', '#2a1080', '#6b1a7a', '#0a0a33', '#0b3f78'], speed: 0.5, seed: 6 }),
    grain({ amount: 0.16, speed: 0 }),
  ),
  liquidGlass: createScene(
    plasma({ palette: 'dusk', seed: 3, bands: 1.5, speed: 0.6 }),
    metaballs({ look: 'glass', count: 10, size: 1.1, seed: 4, speed: 0.7 }),
  ),
  chromeLogo: createScene(
    plasma({ style: 'mesh', palette: ['#04050d', '#141a45', '#06070f', '#33164f'], speed: 0.4, folds: 0 }),
    metaballs({
      look: 'chrome',
      sources: [wordmark],
      count: 6,
      size: 0.3,
      power: 4,
      background: 'transparent',
      seed: 2,
    }),
    bloom({ threshold: 0.8, intensity: 0.5 }),
  ),
  bonfire: createScene(
    plasma({ style: 'mesh', palette: ['#010208', '#070b22', '#03030c', '#100818'], speed: 0.3, folds: 0 }),
    fire({
      fuel: { shape: 'bar', y: 1.04, length: 0.3, radius: 0.16 },
      fuelColor: 'transparent',
      height: 0.6,
      turbulence: 0.9,
      speed: 0.9,
      glow: 1.3,
      sparks: 1.8,
      smoke: 0.8,
      blend: 'screen',
    }),
    grain({ amount: 0.1 }),
  ),
  burningLogo: createScene(
    fire({ fuel: { ...wordmark, y: 0.6 }, fuelColor: '#140603', height: 0.3, smoke: 0.4 }),
    bloom({ threshold: 0.7, intensity: 0.5 }),
  ),
  neonLavaLamp: createScene(
    plasma({ style: 'mesh', palette: ['#0a0218', '#2a0550', '#0d0326', '#3a0538'], speed: 0.4, folds: 0 }),
    metaballs({
      motion: 'lava',
      look: 'glow',
      count: 13,
      palette: ['#ff1f8f', '#ff4d4d', '#ff9a1f', '#b43cff'],
      background: 'transparent',
    }),
    bloom({ intensity: 1.4, radius: 0.07 }),
  ),
  neonSign: createScene(
    metaballs({
      look: 'outline',
      sources: [{ ...wordmark, color: '#ff7ac8' }],
      count: 9,
      size: 0.4,
      power: 4,
      palette: ['#5ce1ff', '#9d8cff'],
      lineWidth: 0.007,
      background: '#07030f',
    }),
    bloom({ intensity: 7, radius: 0.035, threshold: 0.2 }),
  ),
  pixelFire: createScene(
    fire({ height: 0.8, speed: 0.8, glow: 0.6 }),
    dither({ palette: ['#0a0514', '#3d0c33', '#9c1a2e', '#e8481c', '#ffa01f', '#ffe27a', '#fffbe0'], size: 0.008 }),
  ),
  asciiFire: createScene(
    fire({ height: 0.85, speed: 0.7, glow: 0.4 }),
    ascii({ size: 0.032, background: '#050203' }),
    bloom({ intensity: 0.5, threshold: 0.25, radius: 0.03 }),
  ),
  risograph: createScene(
    plasma({ style: 'mesh', palette: ['#2447ff', '#fff4e0', '#ff4f9a', '#ffd23f', '#fff4e0'], speed: 0.6, seed: 9 }),
    halftone({ background: '#fff4e0', size: 0.018, angle: 22 }),
    grain({ amount: 0.15, speed: 0 }),
  ),
  handheld: createScene(
    blobs({ color: '#fff', background: '#000', metal: 0.3, seed: 5 }),
    dither({ palette: ['#0c2118', '#2f6142', '#86b05c', '#e3f2b0'], size: 0.005 }),
  ),
  mosaic: createScene(plasma({ palette: 'aurora', seed: 7, speed: 0.6 }), pixelate({ size: 1 / 16 })),
  depthOfField: createScene(
    plasma({ style: 'mesh', palette: ['#12053a', '#3b128f', '#0b0526', '#5c1670'], speed: 0.4, folds: 0 }),
    group({
      layers: [
        metaballs({ look: 'flat', count: 24, size: 0.7, speed: 0.5, seed: 8, background: 'transparent' }),
        blur({ radius: 0.025 }),
      ],
      opacity: 0.6,
    }),
    metaballs({ look: 'glossy', count: 7, size: 0.8, seed: 3, background: 'transparent' }),
    grain({ amount: 0.1, speed: 0 }),
  ),
});
