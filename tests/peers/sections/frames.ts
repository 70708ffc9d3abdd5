import { createBaselineLayer } from '../../../src/app/benchmark/baselines/index.ts';
import { formatMs, formatRatio, formatSize } from '../../../src/app/benchmark/format.ts';
import { queryGpuTimeMs } from '../../../src/app/benchmark/gpu-target.ts';
import { measureBareFillMs } from '../bare-fill.ts';
import { FULL_HD, library, PHONE, SMALL, selectCases, selectSizes, ULTRA_HD } from '../config.ts';
import { BALL_COUNT_SCENES, CATALOG_SCENES, createFlatBalls, DEFAULT_SCENES, FEATURE_SCENES } from '../scenes.ts';
import { COMPARISON_HEADINGS, formatComparison, measureRow, rankRows } from '../table.ts';
import { createSceneTarget, measurePerLibrary, measureSceneMs, measureTargetMs } from '../targets.ts';

const FRAME_HEADINGS = ['scene', 'size', 'frame', 'bare fills', 'GPU timer', ...COMPARISON_HEADINGS];

/** The frame time, and the timer query's figure as text. */
async function measureWithTimer(target) {
  const frameMs = await measureTargetMs(target);
  const timerMs = await queryGpuTimeMs(target, frameMs < 5 ? 9 : 1);
  return { frameMs, timerText: timerMs === undefined ? '' : formatMs(timerMs) };
}

function measureFrameRow(name, createScene, size) {
  return measureRow([name, formatSize(size)], async () => {
    const [{ frameMs, timerText }, other] = await measurePerLibrary(createScene, (scene, sceneLibrary) =>
      measureWithTimer(createSceneTarget(scene, size, { sceneLibrary })),
    );
    const fillCount = frameMs / (await measureBareFillMs(size));
    return [formatMs(frameMs), formatRatio(fillCount), timerText, ...formatComparison(frameMs, other?.frameMs)];
  });
}

/** A section that times each of `scenes` at each size. */
export function createFrameSection(scenes, defaultSizes, { isRanked = false } = {}) {
  return async function* () {
    yield FRAME_HEADINGS;
    for (const size of selectSizes(...defaultSizes)) {
      yield ['bare fill', formatSize(size), formatMs(await measureBareFillMs(size))];
      const rows = [];
      for (const [name, createScene] of selectCases(scenes)) {
        const row = await measureFrameRow(name, createScene, size);
        if (isRanked) rows.push(row);
        else yield row;
      }
      yield* rankRows(rows, FRAME_HEADINGS.indexOf('frame'));
    }
  };
}

export const measureDefaults = createFrameSection(DEFAULT_SCENES, [SMALL, FULL_HD, ULTRA_HD]);
export const measureCatalog = createFrameSection(CATALOG_SCENES, [FULL_HD, ULTRA_HD], { isRanked: true });
export const measureFeatures = createFrameSection(FEATURE_SCENES, [PHONE, FULL_HD, ULTRA_HD], { isRanked: true });
export const measureBallCounts = createFrameSection(BALL_COUNT_SCENES, [FULL_HD, ULTRA_HD]);

const BASELINE_SCENES = {
  'plasma waves': ({ plasma }) => plasma({ style: 'waves' }),
  'classic fire': ({ fire }) => fire({ style: 'classic', crisp: true, cellSize: 1, speed: 1 }),
  ...Object.fromEntries([5, 14, 20, 50, 200].map((count) => [`${count} balls`, createFlatBalls(count)])),
  ...Object.fromEntries([5, 20].map((count) => [`${count} blobs`, ({ blobs }) => blobs({ count })])),
};

/** Each optimized path beside the direct port of the same algorithm. */
export async function* measureBaselines() {
  yield ['scene', 'size', 'tuned', 'GPU timer', 'baseline', 'GPU timer', 'baseline ÷ tuned'];
  for (const size of selectSizes(FULL_HD, ULTRA_HD)) {
    for (const [name, createScene] of selectCases(BASELINE_SCENES)) {
      yield measureRow([name, formatSize(size)], async () => {
        const layer = createScene(library);
        const tuned = await measureWithTimer(createSceneTarget(layer, size));
        const baseline = await measureWithTimer(createSceneTarget(createBaselineLayer(layer), size));
        return [
          ...[tuned, baseline].flatMap(({ frameMs, timerText }) => [formatMs(frameMs), timerText]),
          formatRatio(baseline.frameMs / tuned.frameMs),
        ];
      });
    }
  }
}

/** Fire replays its simulation when time does not advance by a few steps. */
export async function* measureSeeks() {
  yield ['fire at 1920×1080', 'playback', 'frame', 'forward frames', ...COMPARISON_HEADINGS];
  const styles = Object.fromEntries(['flames', 'classic', 'tongues'].map((style) => [style, style]));
  for (const [style] of selectCases(styles)) {
    const forwardMs = await measureSceneMs(library.fire({ style, speed: 1 }), FULL_HD);
    yield [style, 'forward', formatMs(forwardMs)];
    let seekCount = 0;
    const getSeekTime = () => (seekCount % 2 ? 1e6 : 7) + seekCount++;
    for (const [playback, speed, getNextTime] of [
      ['speed −1', -1],
      ['seek', 1, getSeekTime],
    ]) {
      const [frameMs, otherMs] = await measurePerLibrary(
        ({ fire }) => fire({ style, speed }),
        (scene, sceneLibrary) => measureSceneMs(scene, FULL_HD, { sceneLibrary, getNextTime }),
      );
      yield [
        style,
        playback,
        formatMs(frameMs),
        formatRatio(frameMs / forwardMs),
        ...formatComparison(frameMs, otherMs),
      ];
    }
  }
}
