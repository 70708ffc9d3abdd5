import { formatMs } from '../../../src/app/benchmark/format.ts';
import { createGpuTarget } from '../../../src/app/benchmark/gpu-target.ts';
import { measureElapsedMs, START_TIME } from '../../../src/app/benchmark/timing.ts';
import { createCanvas, loseContext } from '../../../src/gl/canvas.ts';
import { FULL_HD, library, selectCases } from '../config.ts';
import { createPaperTarget } from '../paper.ts';
import { DEFAULT_SCENES } from '../scenes.ts';
import { COMPARISON_HEADINGS, formatComparison, measureRow } from '../table.ts';
import { createScenePerLibrary, measurePerLibrary, sleep } from '../targets.ts';

// The browser caches compiled shaders, so these figures hold only in a browser that has not drawn the scenes yet.

/** The threshold of the Long Tasks API and of Total Blocking Time. */
const LONG_TASK_MS = 50;
const OBSERVATION_MS = 2500;

async function measureFirstFrameMs(scene, { createRenderer }) {
  const canvas = createCanvas(FULL_HD.width, FULL_HD.height);
  const elapsedMs = await measureElapsedMs(() => {
    createRenderer(canvas).render(scene, START_TIME);
    createGpuTarget(canvas.getContext('webgl2')).finish();
  });
  loseContext(canvas.getContext('webgl2'));
  return elapsedMs;
}

/** From the creation of a context until its first frame is complete. */
export async function* measureFirstFrames() {
  yield ['at 1920×1080', 'first frame', ...COMPARISON_HEADINGS];
  // The first context of a process also initializes the driver.
  await measureFirstFrameMs([], library);
  for (const [name, createScene] of selectCases(DEFAULT_SCENES)) {
    yield measureRow([name], async () => {
      const [frameMs, otherMs] = await measurePerLibrary(createScene, measureFirstFrameMs);
      return [formatMs(frameMs), ...formatComparison(frameMs, otherMs)];
    });
  }
  for (const [name, componentName] of selectCases({
    "Paper's MeshGradient": 'MeshGradient',
    "Paper's Metaballs": 'Metaballs',
  })) {
    const startTime = performance.now();
    const target = await createPaperTarget(componentName, FULL_HD);
    target.finish();
    yield [name, formatMs(performance.now() - startTime)];
    target.dispose();
  }
}

/** The durations of the main thread's long tasks, from `mount` until `OBSERVATION_MS` after its first frame. */
async function recordLongTasks(scene, { mount }) {
  const durations = [];
  const observer = new PerformanceObserver((list) =>
    durations.push(...list.getEntries().map(({ duration }) => duration)),
  );
  // Lets the previous player's work drain, and starts a new task.
  await sleep(300);
  observer.observe({ type: 'longtask' });
  const player = mount(document.body, scene);
  await player.ready;
  await sleep(OBSERVATION_MS);
  durations.push(...observer.takeRecords().map(({ duration }) => duration));
  observer.disconnect();
  player.dispose();
  return durations;
}

/** `npm run bench` runs this section as a page audit would: on an emulated phone, with `--disable-gpu`. */
export async function* measureBlockingTime() {
  yield [`mount at ${innerWidth}×${innerHeight}, pixel ratio ${devicePixelRatio}`, 'blocking time', 'longest task'];
  for (const [name, createScene] of selectCases(DEFAULT_SCENES)) {
    for (const [scene, sceneLibrary] of await createScenePerLibrary(createScene)) {
      yield measureRow([sceneLibrary === library ? name : `${name}, other checkout`], async () => {
        const durations = await recordLongTasks(scene, sceneLibrary);
        const blockingMs = durations.reduce((sum, duration) => sum + duration - LONG_TASK_MS, 0);
        return [
          formatMs(blockingMs),
          durations.length > 0 ? formatMs(Math.max(...durations)) : `under ${LONG_TASK_MS} ms`,
        ];
      });
    }
  }
}
