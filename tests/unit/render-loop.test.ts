import { expect, test, vi } from 'vitest';
import { plasma } from '../../src/index.ts';
import { RenderLoop } from '../../src/player/render-loop.ts';
import { validateScene } from '../../src/scene/validate.ts';

/** A loop on a manually advanced 100 Hz display, with a backend that records its calls. */
function createLoop(settings = {}, backendOverrides = {}) {
  const callbacks = new Map();
  let [now, lastHandle] = [0, 0];
  const scheduler = {
    now: () => now,
    requestFrame(callback) {
      callbacks.set(++lastHandle, callback);
      return lastHandle;
    },
    cancelFrame: (handle) => callbacks.delete(handle),
  };
  const [frames, events] = [[], []];
  const backend = {
    maxPixelCount: 1e6,
    maxSideLength: 1000,
    draw: (scene, request, fade) => frames.push({ seed: scene.layers[0].seed, weight: fade?.weight, ...request }) > 0,
    dispose() {},
    ...backendOverrides,
  };
  const loop = new RenderLoop(backend, { maxFps: 100, resolution: 'native', scheduler, ...settings }, (event) =>
    events.push(event),
  );
  const advance = (frameCount) => {
    for (let frame = 0; frame < frameCount; frame++) {
      now += 10;
      const due = [...callbacks.values()];
      callbacks.clear();
      for (const callback of due) callback(now);
    }
  };
  return { loop, frames, events, advance, callbacks };
}

const createRevision = (id, speed = 1) => ({ id, scene: validateScene(plasma({ seed: id, speed })) });
const RUNNING = { size: [40, 30], clock: { time: 5, timestamp: 0, isRunning: true } };

test('frames follow the clock, at no more than maxFps', () => {
  const { loop, frames, advance } = createLoop({ maxFps: 25 });
  loop.update({ ...RUNNING, revision: createRevision(1) });
  advance(400);
  expect(frames.length).toBeGreaterThanOrEqual(100);
  expect(frames.length).toBeLessThanOrEqual(102);
  expect(frames.at(-1).time).toBeCloseTo(9, 1);
});

test('a static scene is drawn once, within the limits of the backend', () => {
  const { loop, frames, callbacks } = createLoop();
  loop.update({ ...RUNNING, size: [4000, 1000], revision: createRevision(1, 0) });
  expect(frames).toMatchObject([{ width: 1000, height: 250 }]);
  expect(callbacks.size).toBe(0);
});

test('a stream of deferred updates is drawn on every frame, and the loop stops after the last', () => {
  const { loop, frames, advance, callbacks } = createLoop();
  loop.update({ size: [40, 30], revision: createRevision(0) });
  for (let id = 1; id <= 5; id++) {
    loop.update({ revision: createRevision(id), isDeferred: true });
    advance(1);
  }
  expect(frames.map(({ seed }) => seed)).toEqual([0, 1, 2, 3, 4, 5]);
  advance(10);
  expect(callbacks.size).toBe(0);
});

test('the previous scene plays while the next is prepared, and the fade starts afterwards', async () => {
  const preparation = Promise.withResolvers();
  const prepare = vi.fn();
  const { loop, frames, advance } = createLoop({}, { prepare });
  loop.update({ ...RUNNING, revision: createRevision(1) });
  prepare.mockReturnValueOnce(preparation.promise);
  loop.update({ revision: createRevision(2), fade: 1 });
  advance(200);
  expect(frames.at(-1)).toMatchObject({ seed: 1, time: 7 });
  preparation.resolve();
  await vi.waitFor(() => expect(frames.at(-1)).toMatchObject({ seed: 2, weight: 1 }));
  advance(50);
  expect(frames.at(-1).weight).toBe(0.5);
  advance(50);
  expect(frames.at(-1).weight).toBeUndefined();
});

test('a revision that cannot be drawn is reported once and discarded', () => {
  const error = new Error('draw failed');
  const draw = () => {
    throw error;
  };
  const { loop, events, advance, callbacks } = createLoop({}, { draw });
  loop.update({ ...RUNNING, revision: createRevision(7) });
  advance(3);
  expect(events).toEqual([{ type: 'error', id: 7, error }]);
  expect(callbacks.size).toBe(0);
});
