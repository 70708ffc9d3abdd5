import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FieldEvaluator } from '../../src/effects/metaballs/field-evaluator.ts';
import { BulkSources } from '../../src/effects/metaballs/levels/bulk-sources.ts';
import { MultilevelGrid } from '../../src/effects/metaballs/levels/multilevel-grid.ts';
import { MultilevelFieldSampler } from '../../src/effects/metaballs/levels/multilevel-sampler.ts';
import { metaballs } from '../../src/index.ts';
import { buildSources, createCircleColumns } from '../support/metaballs.ts';
import { forAll, uniformNumber } from '../support/property.ts';

const SIZE = { width: 480, height: 270 };

const LAYERS = [
  ['1,400 circles', { count: 1400 }],
  ['a flame', { motion: 'flame', count: 40 }],
  ['a high power', { count: 300, power: 9 }],
  ['a fractional power', { count: 300, power: 2.5 }],
  ['mixed charges', createCircleColumns(500, (random) => [random(), random(), 0.02, random() < 0.5 ? -1 : 1])],
  ['sources off the canvas', createCircleColumns(900, (random) => [3 * random() - 1, 3 * random() - 1, 0.02])],
  [
    'shapes and translucent colours',
    {
      count: 100,
      palette: ['#f004', '#0f0'],
      sources: [
        { shape: 'star', x: 0.3, power: 4 },
        { shape: 'box', x: 0.7, charge: -2, color: '#00f8' },
        { shape: 'bar', y: 0.9, radius: 0.01 },
      ],
    },
  ],
];

function createSamplers(options) {
  const builder = buildSources(metaballs(options), { ...SIZE, time: 3 });
  const sampler = new MultilevelFieldSampler();
  sampler.build(builder, SIZE.width, SIZE.height, 0.015, true);
  return [sampler, new FieldEvaluator(builder)];
}

/** Calls `visit` at points of the R2 low-discrepancy sequence. */
function forEachSample(count, visit) {
  for (let index = 0; index < count; index++)
    visit(SIZE.width * ((0.7548777 * index) % 1), SIZE.height * ((0.5698403 * index) % 1));
}

function getPercentile99(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(0.99 * values.length)];
}

test.each(LAYERS)('the multilevel field matches direct summation near edges: %s', (_name, options) => {
  const [sampler, evaluator] = createSamplers(options);
  const [displacements, gradientErrors, colorErrors] = [[], [], []];
  forEachSample(8000, (x, y) => {
    evaluator.sampleAt(x, y);
    if (Math.abs(Math.abs(evaluator.field) - 1) > 0.15) return;
    sampler.sampleAt(x, y);
    const gradient = Math.hypot(evaluator.gradientX, evaluator.gradientY);
    displacements.push(Math.abs(sampler.field - evaluator.field) / gradient);
    const gradientError = Math.hypot(sampler.gradientX - evaluator.gradientX, sampler.gradientY - evaluator.gradientY);
    // The gradient vanishes at saddle points, where a relative error has no meaning.
    gradientErrors.push(gradientError / Math.max(gradient, 0.05));
    const expectedColor = evaluator.blendColors();
    colorErrors.push(
      255 * Math.max(...sampler.blendColors().map((value, channel) => Math.abs(value - expectedColor[channel]))),
    );
  });
  expect(displacements.length).toBeGreaterThan(40);
  expect(getPercentile99(displacements)).toBeLessThan(0.1);
  expect(getPercentile99(gradientErrors)).toBeLessThan(0.1);
  expect(getPercentile99(colorErrors)).toBeLessThan(3);
});

test.each(LAYERS)('a tile classified as uniform has no sample of another region: %s', (_name, options) => {
  const [sampler] = createSamplers(options);
  let classifiedCount = 0;
  const misclassifiedPoints = [];
  forEachSample(8000, (x, y) => {
    const region = sampler.classifyTile(Math.floor(x / sampler.tileSize), Math.floor(y / sampler.tileSize));
    if (Number.isNaN(region)) return;
    classifiedCount++;
    sampler.sampleAt(x, y);
    if (region !== (Math.abs(sampler.field) < 1 ? 0 : Math.sign(sampler.field))) misclassifiedPoints.push([x, y]);
  });
  expect(classifiedCount).toBeGreaterThan(200);
  expect(misclassifiedPoints).toEqual([]);
});

test('every level carries the total strength, however the sources are distributed', () => {
  const cases = {
    count: fc.integer({ min: 1, max: 3000 }),
    spread: fc.constantFrom(0, 0.001, 0.05, 1, 9),
    seed: uniformNumber(0, 1),
    hasBulk: fc.boolean(),
  };
  const sumStrengths = ({ geometry, count }) =>
    geometry.subarray(0, 4 * count).reduce((sum, value, offset) => sum + (offset % 4 === 2 ? value : 0), 0);
  forAll(
    cases,
    ({ count, spread, seed, hasBulk }) => {
      const createColumn = (step) =>
        Array.from({ length: count }, (_, index) => 0.5 + spread * (((seed + index * step) % 1) - 0.5));
      const layer = metaballs({ sources: { x: createColumn(0.7548777), y: createColumn(0.5698403), radius: 0.002 } });
      const grid = new MultilevelGrid();
      const bulk = new BulkSources();
      grid.build(buildSources(layer, { width: 1600, height: 1000 }), 1600, 1000, 0.1, hasBulk ? bulk : undefined);
      // The near field is one more term than the levels.
      const sortedTermCount = 1 + grid.levels.filter(({ sortedCutoffs }) => sortedCutoffs[2] > 0).length;
      const total = sumStrengths(grid.sources) + sortedTermCount * sumStrengths(bulk.cells.sources);
      expect(total / (4 * count) / (grid.levels.length + 1)).toBeCloseTo(1, 4);
    },
    40,
  );
});

test('cell lists stay under half their limit when many shapes cover a large canvas', () => {
  const layer = metaballs({ count: 100_000, sources: Array.from({ length: 1000 }, () => ({ shape: 'bar' })) });
  const grid = new MultilevelGrid();
  grid.build(buildSources(layer, { width: 7680, height: 4320 }), 7680, 4320, 0.1, new BulkSources());
  expect(grid.linkedCells.linkCount).toBeLessThan(2 ** 23);
});
