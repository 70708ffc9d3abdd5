import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCpuRenderer, renderCpu } from '../../src/cpu.ts';
import { REVERSE_SLOT_COUNT, SimulationStepper } from '../../src/effects/fire/simulation-stepper.ts';
import { fire } from '../../src/index.ts';
import { GRAYSCALE_PALETTE, getMeanDifference, getPixel } from '../support/pixels.ts';
import { forAll } from '../support/property.ts';

const [WIDTH, HEIGHT] = [37, 140];

function renderHeat(options, step) {
  const layer = fire({ palette: GRAYSCALE_PALETTE, cellSize: 1, speed: 1, ...options });
  const pixels = renderCpu(layer, { width: WIDTH, height: HEIGHT, time: step / 60 });
  return Array.from({ length: HEIGHT }, (_, y) =>
    Array.from({ length: WIDTH }, (_, x) => getPixel(pixels, WIDTH, x, y)[0]),
  );
}

/** The automaton's rule, with y downward, for all but the two rows of fuel. */
function applyRule(heat, margin = 0) {
  return heat.slice(0, -2).map((row, y) =>
    row.map((_, x) => {
      const mean = ((heat[y + 1][x - 1] ?? 0) + heat[y + 1][x] + (heat[y + 1][x + 1] ?? 0) + heat[y + 2][x]) >> 2;
      return x < margin || x >= WIDTH - margin ? 0 : mean > 1 ? mean - 2 : mean;
    }),
  );
}

const cases = { step: fc.integer({ min: -500, max: 1e7 }), seed: fc.nat(), margin: fc.constantFrom(0, 3, 10) };

test('each step of classic follows from the previous one by the rule', async () => {
  await forAll(
    cases,
    ({ step, seed, margin }) => {
      const [previous, next] = [step, step + 1].map((index) => renderHeat({ style: 'classic', seed, margin }, index));
      expect(next.slice(0, -2)).toEqual(applyRule(previous, margin));
      expect(new Set(next.slice(-2).flat())).toEqual(new Set([0, 255]));
    },
    20,
  );
});

test('tongues is a fixed point of the rule', async () => {
  await forAll(
    cases,
    ({ step, seed, margin }) => {
      const heat = renderHeat({ style: 'tongues', seed, margin }, step);
      expect(heat.slice(0, -2)).toEqual(applyRule(heat, margin));
      expect(Math.max(...heat[HEIGHT - 10])).toBeGreaterThan(0);
    },
    20,
  );
});

test('half of the fuel cells are hot', () => {
  const fuel = Array.from({ length: 60 }, (_, step) => renderHeat({ style: 'classic' }, step).slice(-2)).flat(2);
  expect(fuel.filter(Boolean).length / fuel.length).toBeCloseTo(0.5, 1);
});

test('crisp cells are squares of one colour', () => {
  const fine = renderCpu(fire({ style: 'classic', cellSize: 1 }), { width: 20, height: 30 });
  const crisp = renderCpu(fire({ style: 'classic', cellSize: 3, crisp: true }), { width: 60, height: 90 });
  for (let i = 0; i < 60 * 90; i++) {
    const [x, y] = [i % 60, Math.floor(i / 60)];
    expect(getPixel(crisp, 60, x, y)).toEqual(getPixel(fine, 20, Math.floor(x / 3), Math.floor(y / 3)));
  }
});

test.each([
  ['classic', { style: 'classic' }],
  ['tongues', { style: 'tongues' }],
  ['flames', { smoke: 1, height: 1 }],
  ['flames on a shape', { fuel: { shape: 'star', y: 0.7, radius: 0.3 }, height: 0.5 }],
])('%s is the same after playing forward, playing backward and seeking', (_, options) => {
  const [layer, size] = [fire(options), { width: 24, height: 60 }];
  const renderer = createCpuRenderer(size);
  const expected = renderCpu(layer, { ...size, time: 3.01 });
  const forward = Array.from({ length: 20 }, (_, i) => 2.6 + i / 50);
  const backward = Array.from({ length: 30 }, (_, i) => 6 - i / 10);
  for (const times of [forward, backward, [9], [3.05], [-1e6]]) {
    for (const time of [...times, 3.01]) renderer.render(layer, time);
    expect(getMeanDifference(renderer.readPixels(), expected)).toBe(0);
  }
});

/** Returns a function that advances a stepper of 160 rows, and returns the number of steps and of rows computed. */
function createStepCounter() {
  const stepper = new SimulationStepper(REVERSE_SLOT_COUNT);
  return (targetStep) => {
    const work = { stepCount: 0, rowCount: 0 };
    stepper.advance(targetStep, { inputs: [], rows: 160, minAdvectionRows: 2 }, (_, rowCount) => {
      work.stepCount++;
      work.rowCount += rowCount;
    });
    return work;
  };
}

test('a frame at any time costs at most a bounded replay', async () => {
  await forAll(
    { targets: fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 1 }), gap: fc.nat(200) },
    ({ targets, gap }) => {
      const advance = createStepCounter();
      for (const target of targets) expect(advance(target).stepCount).toBeLessThan(80 + REVERSE_SLOT_COUNT);
      advance(2e9);
      expect(advance(2e9 + gap).stepCount).toBe(Math.min(gap, 81));
    },
  );
});

test('reverse playback computes under three grids per step, where a replay computes forty', () => {
  const advance = createStepCounter();
  advance(0);
  let rowCount = 0;
  for (let step = -1; step >= -460; step--) rowCount += advance(step).rowCount;
  expect(rowCount / 460 / 160).toBeLessThan(3);
});
