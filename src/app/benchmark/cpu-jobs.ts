import type { RowSubset } from '../../effects/common/cpu-effect.ts';
import { CpuSceneRenderer, validateCpuScene } from '../../render/cpu-scene-renderer.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { ALL_ROWS, type CpuTiming, measureCpuFrameTime } from './cpu-timing.ts';
import type { SamplingConfig } from './plan.ts';
import { encodeThumbnail, THUMBNAIL_SIZE } from './thumbnail.ts';
import { START_TIME } from './timing.ts';
import type { BenchmarkCase, Workload } from './workloads.ts';

const getSceneState = memoizeLast((layers: Workload['layers']) => ({
  renderer: new CpuSceneRenderer(),
  scene: validateCpuScene(layers),
}));

function renderCpuRows(
  { workload, size }: BenchmarkCase,
  time: number,
  rows: RowSubset,
): Uint8ClampedArray<ArrayBuffer> {
  const { renderer, scene } = getSceneState(workload.layers);
  return renderer.render(scene, { ...size, time }, rows);
}

export const cpuJobs = {
  renderCpuRows,

  /** Leaves the pixels in the worker, as a GPU frame stays on the GPU. */
  renderCpuRowsInPlace(benchmarkCase: BenchmarkCase, time: number, rows: RowSubset): void {
    renderCpuRows(benchmarkCase, time, rows);
  },

  /** `renderCpuRows` must have rendered the case's first frame. */
  measureCpu(benchmarkCase: BenchmarkCase, sampling: SamplingConfig): Promise<CpuTiming> {
    const renderRows = (time: number, rows: RowSubset): unknown => renderCpuRows(benchmarkCase, time, rows);
    return measureCpuFrameTime(renderRows, benchmarkCase.size.height, sampling, { isWarm: true });
  },

  async renderCpuThumbnail({ workload }: BenchmarkCase): Promise<Blob> {
    const pixels = renderCpuRows({ workload, size: THUMBNAIL_SIZE }, START_TIME, ALL_ROWS);
    return encodeThumbnail(await createImageBitmap(new ImageData(pixels, THUMBNAIL_SIZE.width)));
  },
};
