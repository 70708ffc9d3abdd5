import { createGpuTarget } from '../../src/app/benchmark/gpu-target.ts';
import { createFrameClock, getMedian, measureFrameTime } from '../../src/app/benchmark/timing.ts';
import { library, otherLibrary, SAMPLE_MS } from './config.ts';

const contextsByLibrary = new Map();

/** One renderer per library serves all cases, so that each program is compiled once. */
export function getSharedRenderer(size, sceneLibrary = library) {
  let context = contextsByLibrary.get(sceneLibrary);
  if (!context || context.gl.isContextLost()) {
    const canvas = document.createElement('canvas');
    context = { renderer: sceneLibrary.createRenderer(canvas), gl: canvas.getContext('webgl2') };
    contextsByLibrary.set(sceneLibrary, context);
  }
  // An empty scene frees the previous case's state.
  context.renderer.render([]);
  Object.assign(context.gl.canvas, size);
  return context;
}

/** `scene` may be a function that returns a new scene for each frame. */
export function createSceneTarget(scene, size, { sceneLibrary, getNextTime = createFrameClock() } = {}) {
  const { renderer, gl } = getSharedRenderer(size, sceneLibrary);
  return createGpuTarget(gl, () => renderer.render(typeof scene === 'function' ? scene() : scene, getNextTime()));
}

export async function measureTargetMs(target, sampleMs = SAMPLE_MS) {
  return (await measureFrameTime(target, sampleMs)).frameMs;
}

export function measureSceneMs(scene, size, options) {
  return measureTargetMs(createSceneTarget(scene, size, options));
}

/** The median JavaScript time of a frame. Each frame is finished first, so that a full command queue never blocks. */
export function measureScriptMs(target, sampleMs = 3 * SAMPLE_MS) {
  const times = [];
  for (const endTime = performance.now() + sampleMs; times.length < 8 || performance.now() < endTime;) {
    const startTime = performance.now();
    target.renderNextFrame();
    times.push(performance.now() - startTime);
    target.finish();
  }
  // The first half is the JIT compiler's warm-up.
  return getMedian(times.slice(times.length / 2));
}

/** Returns `[scene, library]` for this checkout, and for the other one if there is one and it accepts the scene. */
export async function createScenePerLibrary(createScene) {
  const pairs = [[await createScene(library), library]];
  try {
    if (otherLibrary) pairs.push([await createScene(otherLibrary), otherLibrary]);
  } catch {
    // The other checkout lacks a feature that the scene uses.
  }
  return pairs.filter(([scene]) => scene);
}

/** Calls `measure(scene, library)` for each library. Returns this checkout's result, then the other's or `undefined`. */
export async function measurePerLibrary(createScene, measure) {
  const results = [];
  for (const pair of await createScenePerLibrary(createScene)) results.push(await measure(...pair));
  return results;
}

export function addHost({ width, height }) {
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = `position:relative;width:${width}px;height:${height}px`;
  return host;
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
