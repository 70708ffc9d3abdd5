import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { formatMs, formatSize } from '../../../src/app/benchmark/format.ts';
import { measureElapsedMs } from '../../../src/app/benchmark/timing.ts';
import '../../../src/element.ts';
import { exportPng, exportVideo } from '../../../src/export.ts';
import { Glowfield } from '../../../src/react.ts';
import { isSceneStatic } from '../../../src/scene/evaluate.ts';
import { validateScene } from '../../../src/scene/validate.ts';
import { recordAnimationFrames } from '../animation-frames.ts';
import { FULL_HD, library, PHONE, query, SAMPLE_MS, selectCases, selectSizes, ULTRA_HD } from '../config.ts';
import { DEFAULT_SCENES, FEATURE_SCENES } from '../scenes.ts';
import { measureRow, rankRows } from '../table.ts';
import { addHost, measureSceneMs } from '../targets.ts';

/** Without `match`. Between them, these scenes use a filter, a mask, an outline and transparency. */
const DEFAULT_SCENE_NAMES = ['plasma + bloom', 'text mask'];

const NATIVE_RESOLUTION = { resolution: 'native' };

async function mountPlayer(host, scene, options) {
  const player = library.mount(host, scene, { ...NATIVE_RESOLUTION, ...options });
  await player.ready;
  return () => player.dispose();
}

/** Each shows a scene in a host, and resolves to a function that removes it. */
const EMBEDDINGS = {
  mount: mountPlayer,
  async element(host, scene) {
    host.innerHTML = '<glow-field resolution="native" style="height:100%"></glow-field>';
    await Object.assign(host.firstChild, { scene }).ready;
    await host.firstChild.player.ready;
    return () => host.replaceChildren();
  },
  React: (host, scene) =>
    new Promise((resolve, onError) => {
      const root = createRoot(host);
      const onReady = () => resolve(() => root.unmount());
      root.render(
        createElement(Glowfield, { scene, ...NATIVE_RESOLUTION, style: { height: '100%' }, onReady, onError }),
      );
    }),
  worker: (host, scene) => mountPlayer(host, scene, { worker: true }),
};

const VIDEO_OPTIONS = {
  MP4: { format: 'mp4' },
  'transparent WebM': { format: 'webm', background: 'transparent' },
};

/** `npm run bench` provides `recordWorkerFrames`, because a page cannot observe a worker's animation frames. */
async function measureFrameInterval(embeddingName, scene, size) {
  const record = embeddingName === 'worker' ? globalThis.recordWorkerFrames : recordAnimationFrames;
  if (!record) return 'needs npm run bench';
  if (isSceneStatic(validateScene(scene), 0)) return 'static';
  const host = addHost(size);
  const remove = await EMBEDDINGS[embeddingName](host, scene);
  try {
    return formatMs((await record(SAMPLE_MS)).intervalMs);
  } finally {
    remove();
    host.remove();
  }
}

/** The time per frame after the first, which compiles the shaders and starts the encoder. */
async function measureVideoFrameMs(scene, size, options) {
  const frameCount = Math.min(20, Math.ceil(6e6 / (size.width * size.height)) + 2);
  let startTime;
  const onProgress = () => (startTime ??= performance.now());
  // Video needs even dimensions.
  await exportVideo(scene, {
    ...options,
    width: size.width & ~1,
    height: size.height & ~1,
    duration: (frameCount + 1) / 60,
    onProgress,
  });
  return (performance.now() - startTime) / frameCount;
}

async function measureInterfaceCells(scene, size) {
  const cells = [formatMs(await measureSceneMs(scene, size))];
  for (const name of Object.keys(EMBEDDINGS)) cells.push(await measureFrameInterval(name, scene, size));
  cells.push(formatMs(await measureElapsedMs(() => exportPng(scene, size))));
  for (const options of Object.values(VIDEO_OPTIONS)) {
    cells.push(await measureVideoFrameMs(scene, size, options).then(formatMs, (error) => error.message));
  }
  return cells;
}

/** A frame through each interface. A player's figure includes the browser's compositing, and is at least 1/60 s. */
export async function* measureInterfaces() {
  yield ['a frame', 'size', 'createRenderer', ...Object.keys(EMBEDDINGS), 'PNG', ...Object.keys(VIDEO_OPTIONS)];
  const cases = selectCases({ ...DEFAULT_SCENES, ...FEATURE_SCENES }).filter(
    ([name]) => query.has('match') || DEFAULT_SCENE_NAMES.includes(name),
  );
  for (const size of selectSizes(PHONE, FULL_HD, ULTRA_HD)) {
    const rows = [];
    for (const [name, createScene] of cases) {
      rows.push(
        await measureRow([name, formatSize(size)], async () => measureInterfaceCells(await createScene(library), size)),
      );
    }
    yield* rankRows(rows, 2);
  }
}
