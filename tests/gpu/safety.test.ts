import { expect, test } from 'vitest';
import { getRelativeLuminance } from '../../src/color/contrast.ts';
import { keyframes, metaballs, presets, scenePresets } from '../../src/index.ts';
import { effectFunctions } from '../support/catalog.ts';
import { getFlashingAreaFraction } from '../support/flashes.ts';
import { renderGpu } from '../support/gpu.ts';

/** 1920×1080 and WCAG's region of 341×256, at a fifth of the size. */
const SIZE = { width: 384, height: 216 };
const REGION = [68, 51];

function measureFlashing(scene) {
  const frames = Array.from({ length: 61 }, (_, frame) => renderGpu(scene, { ...SIZE, time: 7.3 + frame / 60 }));
  return getFlashingAreaFraction(frames, SIZE.width, ...REGION);
}

const defaults = Object.entries(effectFunctions).map(([name, create]) => [`${name}()`, create()]);

test.each([...defaults, ...Object.entries({ ...presets, ...scenePresets })])(
  '%s stays under the flash limit',
  (_, layer) => {
    expect(
      measureFlashing(layer.cellSize > 1 ? { ...layer, cellSize: Math.round(layer.cellSize / 5) } : layer),
    ).toBeLessThan(0.25);
  },
);

test.each([
  ['#000', '#666'],
  ['#f00', '#008a8a'],
])('the flash analysis detects a strobe between %s and %s', (...colors) => {
  const background = keyframes([0, 1, 0].map((color, i) => ({ time: i / 10, value: colors[color] })));
  expect(measureFlashing({ layers: [metaballs({ count: 0, background })], duration: 0.2 })).toBe(1);
});

test.each([
  ...['pearl', 'linen', 'daybreak'].map((name) => [name, getRelativeLuminance(34, 34, 34)]),
  ...['midnight', 'evergreen', 'hearth', 'wisps', 'velvet', 'nightfall'].map((name) => [name, 1]),
])('body text keeps a contrast of 4.5 over %s', (name, textLuminance) => {
  let minContrast = Infinity;
  for (const time of [0, 11, 47, 90]) {
    const pixels = renderGpu(presets[name] ?? scenePresets[name], { ...SIZE, time });
    for (let offset = 0; offset < pixels.length; offset += 4) {
      const ratio =
        (textLuminance + 0.05) / (getRelativeLuminance(pixels[offset], pixels[offset + 1], pixels[offset + 2]) + 0.05);
      minContrast = Math.min(minContrast, Math.max(ratio, 1 / ratio));
    }
  }
  expect(minContrast).toBeGreaterThan(4.5);
});
