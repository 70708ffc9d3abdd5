import * as fc from 'fast-check';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { expect, test } from 'vitest';
import { blobs, plasma } from '../../src/index.ts';
import { createRandomSequence } from '../../src/util/hash.ts';
import { polygonize } from '../../src/vector/marching-cubes/polygonize.ts';
import { mesh, toStl } from '../../src/vector.ts';
import { forAll, uniformNumber } from '../support/property.ts';

/** Positive if the triangles are counter-clockwise from outside. */
function getSignedVolume({ positions: p, indices }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    sum +=
      p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]) +
      p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]) +
      p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c]);
  }
  return sum / 6;
}

/** Every edge occurs once in each direction, and no two vertices coincide, so the STL file is closed too. */
function expectWatertight({ positions, indices }) {
  const vertexCount = positions.length / 3;
  const edges = Array.from(indices, (start, i) => [start, indices[i % 3 === 2 ? i - 2 : i + 1]]);
  const keys = new Set(edges.map(([start, end]) => start * vertexCount + end));
  expect(keys.size).toBe(edges.length);
  expect(edges.filter(([start, end]) => start === end || !keys.has(end * vertexCount + start))).toEqual([]);
  const vertices = Array.from({ length: vertexCount }, (_, i) => String(positions.subarray(3 * i, 3 * i + 3)));
  expect(new Set(vertices).size).toBe(vertexCount);
  expect(new Set(indices).size).toBe(vertexCount);
}

/** Visits every cell of `grid`. */
function polygonizeDense(getValue, grid) {
  return polygonize({ getValue, writeNormal() {}, mayIntersectSphere: () => true }, grid);
}

/** Polygonizes `sampleCount`³ samples at integer coordinates, surrounded by outside samples. */
function polygonizeSamples(sampleCount, getSample) {
  const getValue = (...point) => (point.every((index) => index >= 0 && index < sampleCount) ? getSample(...point) : -1);
  return polygonizeDense(getValue, { origin: [-1, -1, -1], cellSize: 1, cellCount: sampleCount + 1 });
}

function parseStl(bytes) {
  return new STLLoader().parse(bytes.buffer);
}

test('each of the 256 cases is closed and faces outward', () => {
  for (let caseIndex = 1; caseIndex < 256; caseIndex++) {
    const surface = polygonizeSamples(2, (x, y, z) => ((caseIndex >> (x + 2 * y + 4 * z)) & 1) - 0.5);
    expectWatertight(surface);
    expect(getSignedVolume(surface)).toBeGreaterThan(0.02);
  }
});

test('noise with ambiguous faces and samples equal to the level is watertight', async () => {
  await forAll(
    { seed: fc.nat(), sampleCount: fc.integer({ min: 3, max: 10 }) },
    ({ seed, sampleCount }) => {
      const random = createRandomSequence(seed);
      const values = Array.from(
        { length: 1000 },
        () => [-1, 0, 1, random() - 0.5, -Infinity][Math.floor(5 * random())],
      );
      const surface = polygonizeSamples(sampleCount, (x, y, z) => values[x + 10 * y + 100 * z]);
      expect(surface.indices.length).toBeGreaterThan(0);
      expectWatertight(surface);
    },
    40,
  );
});

test('blobs of both charges are watertight, and the octree omits no triangle', async () => {
  const coordinate = uniformNumber(-0.2, 1.2);
  const source = fc.record({
    x: coordinate,
    y: coordinate,
    z: coordinate,
    radius: uniformNumber(0, 0.2),
    charge: fc.constantFrom(1, 1, -1),
  });
  let triangleCount = 0;
  await forAll(
    { sources: fc.array(source, { maxLength: 12 }), resolution: fc.integer({ min: 1, max: 16 }) },
    ({ sources, resolution }) => {
      const surface = mesh(blobs({ sources }), { resolution });
      const getValue = (x, y, z) =>
        sources.reduce(
          (sum, s) => sum + (s.charge * s.radius ** 2) / ((x - s.x) ** 2 + (y - s.y) ** 2 + (z - s.z) ** 2 + 1e-10),
          -1,
        );
      const reference = polygonizeDense(getValue, {
        origin: [-1, -1, -1],
        cellSize: 1 / resolution,
        cellCount: 3 * resolution,
      });
      expectWatertight(surface);
      expect(surface.indices.length).toBe(reference.indices.length);
      triangleCount += surface.indices.length / 3;
    },
    50,
  );
  expect(triangleCount).toBeGreaterThan(5000);
});

test.each([
  ['a sphere', { radius: 0.3 }],
  ['a small sphere', { radius: 0.15, x: 0.41 }],
  ['a sphere that crosses a face of the unit cube', { radius: 0.2, x: 0.95 }],
  ['a sphere outside the unit cube', { x: -1, y: 2, z: 0, radius: 0.5 }],
  ['a sphere too large for the cell limit', { radius: 1, charge: 9 }],
])('%s has its complete volume within 1% at resolution 64', (_, source) => {
  const expected = (4 / 3) * Math.PI * (source.radius * Math.sqrt(source.charge ?? 1)) ** 3;
  const volume = getSignedVolume(mesh(blobs({ sources: [source] }), { resolution: 64 }));
  expect(Math.abs(volume / expected - 1)).toBeLessThan(0.01);
});

test("a sphere's normals point away from its centre", () => {
  const { positions, normals } = mesh(blobs({ sources: [{ radius: 0.25 }] }), { resolution: 20 });
  expect(normals.length).toBeGreaterThan(1000);
  expect(Math.max(...normals.map((value, i) => Math.abs(value - 4 * (positions[i] - 0.5))))).toBeLessThan(0.01);
});

test('three.js parses the STL file, with the same signed volume', () => {
  const surface = mesh(blobs(), { resolution: 40, time: 2 });
  const volume = getSignedVolume(surface);
  const positions = parseStl(toStl(surface, { scale: 10 })).getAttribute('position').array;
  expect(volume).toBeGreaterThan(0.005);
  expect(getSignedVolume({ positions, indices: surface.indices.map((_, i) => i) })).toBeCloseTo(1000 * volume, 3);
});

test("in an STL file, the picture's right is +x, its depth is +y and its top is +z", () => {
  const geometry = parseStl(toStl(mesh(blobs({ sources: [{ x: 0.7, y: 0.1, z: 0.2, radius: 0.2 }] })), { scale: 100 }));
  geometry.computeBoundingBox();
  expect(geometry.boundingBox.min.toArray()).toEqual([50, 0, 70].map((value) => expect.closeTo(value, 0)));
  expect(geometry.boundingBox.max.toArray()).toEqual([90, 40, 110].map((value) => expect.closeTo(value, 0)));
});

test('limits and other effects are rejected', () => {
  expect(() => mesh(blobs(), { resolution: 513 })).toThrow('options.resolution must be a whole number from 1 to 512');
  expect(() => blobs({ count: 1001 })).toThrow('blobs.count must be a whole number from 0 to 1000');
  expect(() => mesh(plasma())).toThrow('scene.effect must be "blobs", not "plasma"');
});
