import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Clock } from '../../src/animation/clock.ts';
import { renderCpu } from '../../src/cpu.ts';
import { BlobFieldEvaluator } from '../../src/effects/blobs/field-cpu.ts';
import { migrateFromVersion1 } from '../../src/effects/blobs/migrate.ts';
import { SphereBufferBuilder } from '../../src/effects/blobs/sphere-buffer-builder.ts';
import { blobs, tween } from '../../src/index.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { createRandomSequence } from '../../src/util/hash.ts';
import { mesh } from '../../src/vector.ts';
import { getMeanDifference, getPixel, getPixelFraction } from '../support/pixels.ts';
import { forAll, uniformNumber } from '../support/property.ts';

const SIZE = { width: 100, height: 100 };

function measureSilhouette(options) {
  const pixels = renderCpu(blobs({ background: 'transparent', ...options }), SIZE);
  const alphas = pixels.filter((_, offset) => offset % 4 === 3);
  const area = alphas.reduce((sum, alpha) => sum + alpha / 255, 0);
  const getCentroid = (getCoordinate) =>
    alphas.reduce((sum, alpha, i) => sum + (getCoordinate(i) * alpha) / 255, 0) / area + 0.5;
  return { area, x: getCentroid((i) => i % 100), y: getCentroid((i) => Math.floor(i / 100)) };
}

test("a sphere's silhouette follows the perspective projection, and a negative charge displaces it", () => {
  const { area } = measureSilhouette({ sources: [{ radius: 0.3 }] });
  expect(area / (Math.PI * (280 * Math.tan(Math.asin(0.3 / 2.8))) ** 2)).toBeCloseTo(1, 2);
  const frontSources = [{ z: 0.2, radius: 0.05 }];
  expect(measureSilhouette({ sources: frontSources, yaw: 90 }).x).toBeCloseTo(20, 0);
  expect(measureSilhouette({ sources: frontSources, pitch: 90 }).y).toBeCloseTo(80, 0);
  expect(measureSilhouette({ sources: [{ radius: 0.3 }, { x: 0.8, charge: -1 }] }).x).toBeLessThan(48.5);
});

test('the shading of a surface that faces the camera equals its closed form', () => {
  const pixels = renderCpu(blobs({ sources: [{ radius: 0.4 }], color: '#f00' }), { width: 101, height: 101 });
  // The diffuse term is 0.8346, and there is no highlight, transmission or occlusion.
  const red = 255 * Math.sqrt(0.2 + 0.8 * 0.8346 ** 2 + 0.06);
  expect(getPixel(pixels, 101, 50, 50)).toEqual([expect.closeTo(red, -0.3), 0, 0, 255]);
});

test('the march covers the same pixels as uniform sampling of the field', async () => {
  await forAll(
    {
      seed: fc.nat(1000),
      time: uniformNumber(0, 99),
      count: fc.integer({ min: 1, max: 20 }),
      yaw: uniformNumber(-90, 90),
    },
    ({ time, ...options }) => {
      const [width, height] = [40, 24];
      const params = blobs({ ...options, background: 'transparent', sources: [{ radius: 0.08, charge: -1 }] });
      const pixels = renderCpu(params, { width, height, time });
      const spheres = new SphereBufferBuilder();
      spheres.update({ params, clock: new Clock(time), width, height });
      const field = new BlobFieldEvaluator(spheres);
      const { eye, distance } = spheres.camera;
      const ray = [0, 0, 0];
      let mismatchCount = 0;
      for (let index = 0; index < width * height; index++) {
        spheres.camera.writeRayDirection(ray, (index % width) + 0.5, Math.floor(index / width) + 0.5);
        let isHit = false;
        for (let t = distance - 1.6; t < distance + 1.6 && !isHit; t += 0.01) {
          isHit = field.sampleField(eye[0] + t * ray[0], eye[1] + t * ray[1], eye[2] + t * ray[2]) >= 1;
        }
        // A pixel is half covered when its centre is on the silhouette; two grazed surfaces cover up to 3/4.
        mismatchCount += Number(isHit ? pixels[4 * index + 3] < 120 : pixels[4 * index + 3] > 225);
      }
      expect(mismatchCount).toBe(0);
    },
    10,
  );
});

/** The mean coverage of each fifth of the canvas's longer side, over several times. */
function measureCoverageProfile(options, width, height) {
  const profile = [0, 0, 0, 0, 0];
  for (let time = 0; time < 60; time += 10) {
    const pixels = renderCpu(blobs({ ...options, background: 'transparent' }), { width, height, time });
    for (let index = 0; index < width * height; index++) {
      const fraction = width > height ? (index % width) / width : Math.floor(index / width) / height;
      profile[Math.floor(5 * fraction)] += (5 * pixels[4 * index + 3]) / (255 * 6 * width * height);
    }
  }
  return profile;
}

test.each([
  ['drift', 'wide', 80, 45],
  ['drift', 'tall', 37, 80],
  ['drift', 'banner', 120, 24],
  ['lava', 'wide', 80, 45],
  ['lava', 'tall', 37, 80],
])('%s reaches both ends of a %s canvas', (motion, _, width, height) => {
  expect(Math.min(...measureCoverageProfile({ motion }, width, height))).toBeGreaterThan(0.02);
});

test('orbit, which is densest at the centre, extends into the outer fifths of a wide canvas', () => {
  expect(Math.min(...measureCoverageProfile({ motion: 'orbit' }, 90, 45))).toBeGreaterThan(0.005);
});

test('a version 1 layer stays in the unit cube', () => {
  const profile = measureCoverageProfile(migrateFromVersion1({ count: 16 }), 90, 45);
  expect([profile[0], profile[4]]).toEqual([0, 0]);
  expect(profile[2]).toBeGreaterThan(0.1);
});

test.each([2, 0.5])('mesh() at aspect ratio %d projects onto the pixels that the renderer covers', (aspectRatio) => {
  const [width, height] = [80 * aspectRatio, 80];
  const params = blobs({ background: 'transparent' });
  const pixels = renderCpu(params, { width, height, time: 3 });
  const spheres = new SphereBufferBuilder();
  spheres.update({ params, clock: new Clock(3), width, height });
  const { eye, pixelSize } = spheres.camera;
  const { positions } = mesh(params, { time: 3, resolution: 24, aspectRatio });
  const alphas = [];
  for (let offset = 0; offset < positions.length; offset += 3) {
    const pixelWidth = pixelSize * (positions[offset + 2] - eye[2]);
    const x = Math.floor(width / 2 + (positions[offset] - eye[0]) / pixelWidth);
    const y = Math.floor(height / 2 + (positions[offset + 1] - eye[1]) / pixelWidth);
    if (x >= 0 && x < width && y >= 0 && y < height) alphas.push(getPixel(pixels, width, x, y)[3]);
  }
  expect(alphas.filter((alpha) => alpha > 0).length / alphas.length).toBeGreaterThan(0.99);
});

test('a sphere darkens the surface that faces it', () => {
  const [alone, occluded] = [[], [{ x: 0.28, y: 0.28, z: 0.3, radius: 0.12 }]].map((others) => {
    const layer = blobs({ sources: [{ z: 0.6, radius: 0.15 }, ...others], color: '#808080' });
    return getPixel(renderCpu(layer, SIZE), 100, 47, 47)[0];
  });
  expect(occluded).toBeLessThan(0.95 * alone);
});

test('metal reflects the bright and the dark bands of the environment, which moves only with moving spheres', () => {
  const render = (count, time) =>
    renderCpu(blobs({ sources: [{ radius: 0.8 }], count, size: 0, color: '#fff', metal: 1 }), { ...SIZE, time });
  expect(getPixelFraction(render(0, 0), (red) => red > 200)).toBeGreaterThan(0.1);
  expect(getPixelFraction(render(0, 0), (red) => red < 80)).toBeGreaterThan(0.1);
  expect(render(0, 3)).toEqual(render(0, 0));
  expect(getMeanDifference(render(1, 3), render(1, 0))).toBeGreaterThan(5);
});

function createSources(count, getOptions) {
  const random = createRandomSequence(1);
  return Array.from({ length: count }, (_, index) => ({ x: random(), y: random(), z: random(), ...getOptions(index) }));
}

test.each([
  [
    '1,000 sources of radius 1 and charge ±10',
    blobs({ sources: createSources(1000, (index) => ({ radius: 1, charge: index % 2 ? 10 : -10 })) }),
  ],
  [
    '1,000 sources that grow to radius 1',
    blobs({ sources: createSources(1000, () => ({ radius: tween({ from: 0, to: 1, duration: 9 }) })) }),
  ],
  ['1,000 coincident sources', blobs({ sources: new Array(1000).fill({ radius: 0.01 }) })],
  ['32 layers of 1,000 moving spheres', new Array(32).fill(blobs({ count: 1000 }))],
])('the cost limit rejects %s', (_, scene) => {
  expect(() => validateScene(scene)).toThrow(/limit is 400.*blobs/);
});

test.each([
  ['1,000 large moving spheres', blobs({ count: 1000, size: 2 })],
  [
    '1,000 small sources of both signs',
    blobs({ sources: createSources(1000, (index) => ({ radius: 0.02, charge: index % 5 ? 1 : -1 })) }),
  ],
  [
    '1,000 sources and 1,000 moving spheres',
    blobs({ count: 1000, sources: createSources(1000, () => ({ radius: 0.005 })) }),
  ],
  ['32 default layers', new Array(32).fill(blobs())],
])('the cost limit accepts %s', (_, scene) => {
  expect(() => validateScene(scene)).not.toThrow();
});
