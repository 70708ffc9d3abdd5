import { Clock } from '../../src/animation/clock.ts';
import { SourceBufferBuilder } from '../../src/effects/metaballs/source-buffer-builder.ts';
import { createRandomSequence } from '../../src/util/hash.ts';

/** Returns a builder that holds the sources of `layer`, which has no tracks, in one frame. */
export function buildSources(layer, { width, height, time = 0, loopDuration = 0 }) {
  const builder = new SourceBufferBuilder();
  builder.update({ params: layer, clock: new Clock(time, loopDuration), width, height });
  return builder;
}

/** The x, y and radius of each source in `builder`. */
export function getCircles({ sources: { geometry, count } }) {
  return Array.from({ length: count }, (_, index) => [
    geometry[4 * index],
    geometry[4 * index + 1],
    Math.sqrt(Math.abs(geometry[4 * index + 2])),
  ]);
}

/** Layer options with typed-array sources. `createCircle(random, index)` returns x, y, radius and optionally charge. */
export function createCircleColumns(count, createCircle) {
  const random = createRandomSequence(count);
  const rows = Array.from({ length: count }, (_, index) => createCircle(random, index));
  const [x, y, radius, charge] = [0, 1, 2, 3].map((column) => Float32Array.from(rows, (row) => row[column] ?? 1));
  return { sources: { x, y, radius, charge } };
}
