import { expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { CpuTexture } from '../../src/effects/fire/cpu-texture.ts';
import { stepFlames } from '../../src/effects/fire/flame-step-cpu.ts';
import { getFlameLight } from '../../src/effects/fire/flames-cpu.ts';
import { parseScene } from '../../src/files.ts';
import { fire, tween } from '../../src/index.ts';
import { getPixel, getPixelFraction } from '../support/pixels.ts';

test('a step of flames matches values computed by hand, with all noise at -1', () => {
  const [source, target] = [new CpuTexture(4), new CpuTexture(4)];
  for (const texture of [source, target]) texture.resize(3, 8);
  for (let cell = 0; cell < 24; cell++) source.data.set([0.1 * Math.floor(cell / 3), 0.5, 0.5, 0.2], 4 * cell);
  const uniforms = {
    // With a frequency of 0 and a period of 1, every sample reads the lattice point of key 0, whose hash is 0.
    uNoiseScales: Array(12).fill(0),
    uNoiseLattices: [0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0],
    uToField: [1, 1, 0, 0],
    uToSource: [1, 1, 0, 0],
    uCellsPerUnit: [1, 1],
    uPointerPath: [0, 0, 0, 0],
    uTickCount: 1,
    uFlameUnits: 100,
    uWind: 0,
    uTurbulence: 0,
    uSourceWeight: 1,
    uIgnition: 1,
  };
  stepFlames(target, source, undefined, uniforms, 8, false);
  // Heat rises 2.47 - 0.42 = 2.05 rows, and the cooling map is 0.34 + (1.2 + 2.4·0.2) - 0.55 - 0.5 + 0.25·0.04 = 0.98.
  const expected = [0.1 * (6 - 2.05) - 0.0125 * 0.98, 0.5 - 0.0135 * 0.98, 0.5 - 0.0155 * 0.98, 0.2 + 0.0205];
  expect([...target.data.subarray(4 * 19, 4 * 20)]).toEqual(expected.map((value) => expect.closeTo(value, 6)));
  expect(target.data[4]).toBeCloseTo(0.62 - 0.85 + 0.2 + 0.1, 6);
});

test("a flame's light matches values computed by hand", () => {
  expect(getFlameLight(Float64Array.of(0.399, 0.1, 0, 0), 1.33)).toBe(0);
  expect(getFlameLight(Float64Array.of(0, 0.6, 0, 0.5), 1.33)).toBeCloseTo(1.1 * 1.33 * 0.35 * 0.44 + 0.5 * 0.45, 9);
});

const isLit = (red) => red > 80;

test.each([
  [96, 54],
  [39, 84],
])('flames cover over a third of a %i×%i canvas at time 0', (width, height) => {
  expect(getPixelFraction(renderCpu(fire(), { width, height }), isLit)).toBeGreaterThan(0.35);
});

test('height limits the flames', () => {
  expect(getPixelFraction(renderCpu(fire({ height: 0.2 }), { width: 40, height: 80 }), isLit)).toBeLessThan(0.2);
});

test('wind leans the flames', () => {
  const torch = renderCpu(fire({ fuel: { y: 0.9 }, height: 0.6, wind: 0.8 }), { width: 80, height: 60 });
  const litColumns = Array.from({ length: 80 }, (_, x) => x).filter((x) => isLit(getPixel(torch, 80, x, 30)[0]));
  expect(litColumns).not.toEqual([]);
  expect(Math.min(...litColumns)).toBeGreaterThan(44);
});

test('transparent fire composites to the same image on black, and has no grey fringe on white', () => {
  const size = { width: 64, height: 48 };
  const transparent = renderCpu(fire({ background: 'transparent' }), size);
  const black = renderCpu(fire({ background: '#000' }), size);
  expect(getPixel(transparent, 64, 0, 0)).toEqual([0, 0, 0, 0]);
  for (let offset = 0; offset < transparent.length; offset += 4) {
    expect(Math.abs((transparent[offset + 1] * transparent[offset + 3]) / 255 - black[offset + 1])).toBeLessThan(1.5);
    if (transparent[offset + 3] > 20) expect(transparent[offset]).toBeGreaterThan(240);
  }
});

test('a layer of a version 1 file gains no glow, sparks or smoke', () => {
  const { layers } = parseScene(JSON.stringify({ version: 1, layers: [{ effect: 'fire', style: 'flames' }] }));
  expect(layers[0]).toMatchObject({ glow: 0, sparks: 0, smoke: 0 });
});

test('cutout is the default for a filled element only', () => {
  const element = { shape: 'element', selector: ':scope' };
  const fuels = [element, { ...element, stroke: 0.01 }, { ...element, trace: 'text' }, { shape: 'box' }, [], 'bottom'];
  expect(fuels.map((fuel) => fire({ fuel }).cutout)).toEqual([true, false, false, false, false, false]);
});

test('32 layers of canvas-filling fuel exceed the scene limit, and one layer of 64 animated shapes does not', () => {
  const filled = fire({ height: 0.02, fuel: { shape: 'box', width: 10, height: 10 } });
  expect(() => parseScene(JSON.stringify(Array(32).fill(filled)))).toThrow(/estimated cost is \d+, but the limit/);
  const star = { shape: 'star', radius: 1, rotation: tween({ from: 0, to: 360, duration: 4 }) };
  expect(parseScene(JSON.stringify(fire({ fuel: Array(64).fill(star) }))).layers[0].fuel).toHaveLength(64);
});
