import { contours } from 'd3-contour';
import isosurface from 'isosurface';
import { MeshBasicMaterial } from 'three';
import { MarchingCubes } from 'three/addons/objects/MarchingCubes.js';
import { formatMs, formatRatio, formatSize } from '../../../src/app/benchmark/format.ts';
import { measureFrameTime } from '../../../src/app/benchmark/timing.ts';
import { createRandomSequence } from '../../../src/util/hash.ts';

// Outlines and meshes beside their peers, on sources whose field is written out here.

const SIZE = { width: 1920, height: 1080 };
const MESH_RESOLUTION = 128;

async function measureMs(renderNextFrame) {
  return (await measureFrameTime({ renderNextFrame }, 1000)).frameMs;
}

function formatRow(name, glowfieldMs, peerName, peerMs) {
  return [name, formatMs(glowfieldMs), peerName, formatMs(peerMs), formatRatio(peerMs / glowfieldMs)];
}

function sampleGrid({ width, height }, evaluateField) {
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) values[y * width + x] = evaluateField(x, y);
  return values;
}

/** Returns the function Σ r²/d² for `spheres`, which are `[x, y, z, radius]`. */
function createField(spheres) {
  const data = Float64Array.from(spheres.flat());
  return (x, y, z = 0) => {
    let sum = 0;
    for (let offset = 0; offset < data.length; offset += 4) {
      const distanceSquared = (x - data[offset]) ** 2 + (y - data[offset + 1]) ** 2 + (z - data[offset + 2]) ** 2;
      sum += data[offset + 3] ** 2 / distanceSquared;
    }
    return sum;
  };
}

async function* measureOutlines({ outline, traceGrid }) {
  const random = createRandomSequence(1);
  const sources = Array.from({ length: 200 }, () => ({ x: random(), y: random(), radius: 0.01 + 0.01 * random() }));
  const evaluateField = createField(
    sources.map(({ x, y, radius }) => [x * SIZE.width, y * SIZE.height, 0, radius * SIZE.height]),
  );
  const values = sampleGrid(SIZE, evaluateField);
  const traceWithD3 = (grid) => contours().size([SIZE.width, SIZE.height]).contour(grid, 1);
  yield formatRow(
    `traceGrid at ${formatSize(SIZE)}`,
    await measureMs(() => traceGrid(values, { ...SIZE, level: 1 })),
    'd3-contour',
    await measureMs(() => traceWithD3(values)),
  );
  yield formatRow(
    `outline of 200 balls at ${formatSize(SIZE)}`,
    await measureMs(() => outline({ effect: 'metaballs', sources }, SIZE)),
    'every pixel, then d3-contour',
    await measureMs(() => traceWithD3(sampleGrid(SIZE, evaluateField))),
  );
  for (const count of [200, 2000]) {
    const outlineMs = await measureMs(() => outline({ effect: 'metaballs', count }, { ...SIZE, time: 3 }));
    yield [`outline of ${count} moving balls`, formatMs(outlineMs)];
  }
  for (const side of [480, 1520]) {
    const size = { width: side, height: side };
    const noise = sampleGrid(size, random);
    const traceNoise = () => traceGrid(noise, { ...size, level: 0.5 });
    yield [`traceGrid of noise, ${traceNoise().rings.length} rings`, formatMs(await measureMs(traceNoise))];
  }
}

async function* measureMeshes({ mesh }) {
  const random = createRandomSequence(2);
  const spheres = Array.from({ length: 50 }, () => [...[0, 1, 2].map(() => 0.2 + 0.6 * random()), 0.035]);
  const evaluateField = createField(spheres);
  const sources = spheres.map(([x, y, z, radius]) => ({ x, y, z, radius }));
  const name = `mesh of 50 blobs at resolution ${MESH_RESOLUTION}`;
  const glowfieldMs = await measureMs(() => mesh({ effect: 'blobs', sources }, { resolution: MESH_RESOLUTION }));

  const cubes = new MarchingCubes(MESH_RESOLUTION, new MeshBasicMaterial(), false, false, 200_000);
  cubes.isolation = 1;
  const meshWithThree = () => {
    cubes.reset();
    const cellSize = 1 / MESH_RESOLUTION;
    let index = 0;
    for (let z = 0; z < 1; z += cellSize) {
      for (let y = 0; y < 1; y += cellSize)
        for (let x = 0; x < 1; x += cellSize) cubes.field[index++] = evaluateField(x, y, z);
    }
    cubes.update();
  };
  yield formatRow(name, glowfieldMs, "three.js's MarchingCubes", await measureMs(meshWithThree));

  const bounds = [0, 1].map((coordinate) => new Array(3).fill(coordinate));
  const meshWithIsosurface = () =>
    isosurface.marchingCubes(new Array(3).fill(MESH_RESOLUTION), (x, y, z) => evaluateField(x, y, z) - 1, bounds);
  yield formatRow(name, glowfieldMs, 'isosurface', await measureMs(meshWithIsosurface));
}

/** `vector` is the module `glowfield/vector`. */
export async function* measureVectors(vector) {
  yield ['in Node', 'Glowfield', 'peer', 'peer time', 'speed-up'];
  yield* measureOutlines(vector);
  yield* measureMeshes(vector);
}
