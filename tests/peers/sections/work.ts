import { formatMs, formatNumber } from '../../../src/app/benchmark/format.ts';
import { loseContext } from '../../../src/gl/canvas.ts';
import { FULL_HD, library, selectCases } from '../config.ts';
import { BALL_COUNT_SCENES, createWordWithDrops, DEFAULT_SCENES, FILTER_SCENES } from '../scenes.ts';
import { measureRow } from '../table.ts';
import { createScenePerLibrary, createSceneTarget, measureScriptMs } from '../targets.ts';
import { countFrameWork } from '../work-counter.ts';

const SCENES = {
  ...DEFAULT_SCENES,
  ...FILTER_SCENES,
  'flat word': createWordWithDrops('flat'),
  ...BALL_COUNT_SCENES,
};

/** Flames advance three steps in five frames. */
const COUNTED_FRAME_COUNT = 5;

function measureWorkCells(scene, sceneLibrary) {
  const target = createSceneTarget(scene, FULL_HD, { sceneLibrary });
  const scriptMs = measureScriptMs(target);
  const work = countFrameWork(target, scene.effect === 'fire' ? COUNTED_FRAME_COUNT : 1);
  loseContext(target.gl);
  return [
    formatNumber(work.drawCallCount),
    formatNumber(work.vertexCount),
    formatNumber(work.pixelCount / 1e6),
    formatNumber(work.uploadedByteCount / 1e3),
    formatMs(scriptMs),
  ];
}

/** The costs of a frame that do not depend on the GPU. */
export async function* measureWork() {
  yield ['a frame at 1920×1080', 'draw calls', 'vertices', 'megapixels shaded', 'kB uploaded', 'JavaScript'];
  for (const [name, createScene] of selectCases(SCENES)) {
    const pairs = await createScenePerLibrary(createScene).catch((error) => [[error]]);
    for (const [scene, sceneLibrary = library] of pairs) {
      yield measureRow([sceneLibrary === library ? name : `${name}, other checkout`], () =>
        scene instanceof Error ? Promise.reject(scene) : measureWorkCells(scene, sceneLibrary),
      );
    }
  }
}
