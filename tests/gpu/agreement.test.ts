import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { createCpuRenderer } from '../../src/cpu.ts';
import { getWebGl2 } from '../../src/gl/canvas.ts';
import { Device } from '../../src/gl/device.ts';
import { readImageData } from '../../src/gl/readback.ts';
import { blobs, fire, metaballs, pathShape, plasma, presets, tween } from '../../src/index.ts';
import { CpuSceneRenderer } from '../../src/render/cpu-scene-renderer.ts';
import { GpuSceneRenderer } from '../../src/render/gpu-scene-renderer.ts';
import frame0 from '../fixtures/classic-plasma-0.png?url';
import frame37 from '../fixtures/classic-plasma-37.png?url';
import { measureAgreement, renderGpu } from '../support/gpu.ts';
import { GRAYSCALE_PALETTE, getMatchingPixelFraction, getMeanDifference, toRgba } from '../support/pixels.ts';

const REQUESTS = [
  { width: 320, height: 180, time: 0 },
  { width: 131, height: 257, time: 7.31 },
  { width: 200, height: 200, time: 2_600_000.4 },
];

const ARROW = pathShape('M0 3H5V0L10 5 5 10V7H0ZM5.5 4a1 1 0 1 0 0.01 0Z');
const SHAPES = [
  { shape: 'star', x: 0.2, y: 0.3 },
  { shape: 'box', x: 0.45, y: 0.3, rotation: 20, power: 4 },
  { shape: 'polygon', x: 0.75, y: 0.3, color: '#0f08' },
  { shape: 'bar', x: 0.3, y: 0.75, length: 0.3, rotation: -15, charge: -1 },
  { shape: 'bar', y: 1 },
  { shape: ARROW, x: 0.7, y: 0.7, size: 0.35, rotation: 200 },
];
const createTween = (from, to) => tween({ from, to, start: -1, duration: 10 });

test.each([
  [0, frame0],
  [37, frame37],
])("classic plasma is the original program's frame %i", async (frame, url) => {
  const original = toRgba(decode(await (await fetch(url)).arrayBuffer()));
  const pixels = renderGpu(plasma({ style: 'classic' }), { width: 256, height: 256, time: frame / 60 });
  expect(getMatchingPixelFraction(pixels, original, 1)).toBeGreaterThan(0.99);
});

describe.each(['classic', 'tongues'])('%s fire is identical to the CPU', (style) => {
  test.each(
    [
      [{ cellSize: 1, palette: GRAYSCALE_PALETTE }, 61, 143],
      [{ cellSize: 1, palette: GRAYSCALE_PALETTE, margin: 10, seed: 99 }, 258, 47],
      [{ cellSize: 3, crisp: true, palette: 'blue' }, 199, 401],
      [{ cellSize: 7, background: 'transparent' }, 333, 222],
      [{ flicker: createTween(1, 20), seed: createTween(0, 3) }, 90, 450],
      [{}, 1, 1],
      [{}, 3, 2],
    ].map(([options, width, height]) => [width, height, Object.keys(options).join(', ') || 'defaults', options]),
  )('at %i×%i with %s, over 300 steps', (width, height, _, options) => {
    const layer = fire({ style, ...options });
    const cpu = createCpuRenderer({ width, height });
    for (let step = 0; step <= 300; step += step < 20 ? 1 : 35) {
      cpu.render(layer, step / 60);
      expect(
        getMeanDifference(renderGpu(layer, { width, height, time: step / 60 }), cpu.readPixels()),
        `step ${step}`,
      ).toBe(0);
    }
  });
});

const looks = ['flat', 'outline', 'contours', 'glow', 'glossy'];

test.each([
  ['waves', plasma, {}, 0.999],
  ['waves, warped', plasma, { warp: 2, bands: 2, scale: 1.7, rotation: 33, palette: ['#f008', 'teal', 'gold'] }, 0.995],
  ['waves, in tiles', plasma, { scale: 4 }, 0.999],
  ['smooth', plasma, { style: 'smooth' }, 1],
  [
    'smooth, changed',
    plasma,
    { style: 'smooth', warp: 1, rotation: 70, scale: 0.6, cellSize: 5, terms: new Array(9).fill('cos') },
    1,
  ],
  ['classic plasma', plasma, { style: 'classic' }, 0.99],
  ['flames', fire, {}, 0.99],
  ['flames, windy', fire, { wind: -0.7, turbulence: 2, height: 1.3, background: 'transparent' }, 0.99],
  ['flames on shapes', fire, { fuel: SHAPES.map(({ power, color, charge, ...shape }) => shape).slice(2) }, 0.99],
  [
    'flames that move',
    fire,
    { fuel: { shape: 'star', x: createTween(0.2, 0.8) }, fuelColor: '#048c', wind: createTween(1, 0) },
    0.998,
  ],
  ...looks.map((look) => [`${look} circles`, metaballs, { look, count: 20 }, 0.995]),
  ...looks.map((look) => [
    `${look} shapes`,
    metaballs,
    { look, sources: SHAPES, count: 5, border: '#fff', background: '#0008' },
    0.99,
  ]),
  ...['orbit', 'lava', 'drip', 'flame'].map((motion) => [motion, metaballs, { motion, count: 40 }, 0.995]),
  ['blobs', blobs, {}, 0.99],
  [
    'blobs of metal, from aside',
    blobs,
    { motion: 'lava', metal: 0.6, glow: 0.5, yaw: 50, pitch: 30, background: '#0004' },
    0.985,
  ],
  [
    'dented blobs',
    blobs,
    { sources: [{ radius: 0.25 }, { x: 0.6, z: 0.28, charge: -1 }, { x: 0.1, color: 'lime' }], zoom: 1.3 },
    0.99,
  ],
  ['200 blobs', blobs, { count: 200 }, 0.94],
  ['translucent circles', metaballs, { count: 60, palette: ['#f004', '#0f0', '#00f8'], look: 'glow' }, 0.995],
  ['opposite charges', metaballs, { count: 30, sources: [{ charge: -2, radius: 0.2 }] }, 0.995],
  ['translucent opposite charges', metaballs, { count: 30, sources: [{ charge: -2, color: '#0ff6' }] }, 0.995],
  ['1,000 circles', metaballs, { count: 1000 }, 0.99],
  ['one colour, high power', metaballs, { count: 60, color: 'gold', power: 7 }, 0.995],
])('%s is within 3 levels of the CPU', (_, effect, options, minFraction) => {
  for (const [seed, request] of REQUESTS.entries()) {
    expect(measureAgreement(effect({ ...options, seed }), request, 3), JSON.stringify(request)).toBeGreaterThanOrEqual(
      minFraction,
    );
  }
});

test.each([plasma(), metaballs({ count: 20 })])('$effect is within 3 levels of the CPU at 1920×1080', (layer) => {
  expect(measureAgreement(layer, { width: 1920, height: 1080, time: 4 }, 3)).toBeGreaterThan(0.995);
});

test.each(Object.entries(presets))('the preset %s is within 3 levels of the CPU', (_, layer) => {
  expect(measureAgreement(layer, { width: 160, height: 120, time: 3 }, 3)).toBeGreaterThan(
    layer.effect === 'blobs' ? 0.96 : 0.985,
  );
});

test.each(['normal', 'add', 'screen', 'multiply'])('layers blend by %s as on the CPU', (blend) => {
  const below = plasma({ opacity: 0.7 });
  const above = [
    fire({ blend, background: 'transparent', height: 0.4 }),
    metaballs({ blend, opacity: 0.6, background: '#0044' }),
  ];
  expect(measureAgreement([below, ...above], REQUESTS[0], 3)).toBeGreaterThan(0.995);
});

test("an upper fire's background covers the part of the canvas that its flames cannot reach", () => {
  const above = fire({ fuel: { radius: 0.05 }, height: 0.15, background: '#f408' });
  expect(measureAgreement([plasma(), above], REQUESTS[0], 3)).toBeGreaterThan(0.995);
});

test('the pointer changes each effect as on the CPU', () => {
  const gl = getWebGl2(Object.assign(document.createElement('canvas'), { width: 160, height: 120 }), true);
  const device = new Device(gl);
  const sceneRenderer = new GpuSceneRenderer(device);
  const request = { width: 160, height: 120, time: 2, pointer: { x: 0.4, y: 0.3, strength: 1 } };
  for (const layer of [
    plasma({ scale: 5 }),
    plasma({ style: 'smooth' }),
    fire(),
    fire({ style: 'classic' }),
    fire({ style: 'tongues' }),
    metaballs(),
    blobs(),
  ]) {
    sceneRenderer.render({ layers: [layer] }, request);
    const pixels = readImageData(gl, null, 160, 120);
    expect(
      getMatchingPixelFraction(pixels, new CpuSceneRenderer().render({ layers: [layer] }, request), 3),
    ).toBeGreaterThan(0.985);
    expect(getMatchingPixelFraction(pixels, renderGpu(layer, request), 3)).toBeLessThan(0.997);
  }
});
