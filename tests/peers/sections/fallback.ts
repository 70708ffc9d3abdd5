import { formatMs, formatNumber, formatSize } from '../../../src/app/benchmark/format.ts';
import { createFrameClock } from '../../../src/app/benchmark/timing.ts';
import { SAMPLE_MS, selectCases } from '../config.ts';
import { createFlatBalls, DEFAULT_SCENES, PRESET_SCENES } from '../scenes.ts';
import { COMPARISON_HEADINGS, formatComparison, measureRow, rankRows } from '../table.ts';
import { measurePerLibrary, measureTargetMs } from '../targets.ts';

const SIZE = { width: 240, height: 135 };

const SCENES = { ...DEFAULT_SCENES, ...PRESET_SCENES, '10000 balls': createFlatBalls(10_000) };

function measureCpuMs(scene, { createCpuRenderer }) {
  const renderer = createCpuRenderer(SIZE);
  const getNextTime = createFrameClock();
  return measureTargetMs({ renderNextFrame: () => renderer.render(scene, getNextTime()) }, SAMPLE_MS / 2);
}

/** The renderer that a player uses without WebGL2, slowest first. */
export async function* measureCpuFallback() {
  yield [`one CPU thread at ${formatSize(SIZE)}`, 'frame', 'frames per second', ...COMPARISON_HEADINGS];
  const rows = [];
  for (const [name, createScene] of selectCases(SCENES)) {
    const measureCells = async () => {
      const [frameMs, otherMs] = await measurePerLibrary(createScene, measureCpuMs);
      return [formatMs(frameMs), formatNumber(1000 / frameMs), ...formatComparison(frameMs, otherMs)];
    };
    rows.push(await measureRow([name], measureCells));
  }
  yield* rankRows(rows, 1);
}
