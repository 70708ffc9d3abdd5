import type { RowSubset } from '../../effects/common/cpu-effect.ts';
import { createCanvas, resizeCanvas } from '../../gl/canvas.ts';
import { createRenderer } from '../../render/gpu-renderer.ts';
import type { Renderer } from '../../render/renderer.ts';
import { validateScene } from '../../scene/validate.ts';
import { createBaselineLayer } from './baselines/index.ts';
import { countRows } from './cpu-timing.ts';
import { assertContextNotLost, createGpuTarget, type GpuTarget, getGpuInfo, queryGpuTimeMs } from './gpu-target.ts';
import { encodeThumbnail, THUMBNAIL_SIZE } from './thumbnail.ts';
import { createFrameClock, type FrameTiming, measureElapsedMs, measureFrameTime } from './timing.ts';
import type { BenchmarkCase } from './workloads.ts';

export type GpuPath = 'tuned' | 'baseline';

export interface GpuTiming extends FrameTiming {
  /** The time from timer queries, if the browser has them. */
  readonly timerMs?: number;
  /** The time to read a whole frame back, which `frameMs` does not include. */
  readonly readbackMs: number;
}

/** Timer queries cover one frame of a slower case, to keep the run short. */
const MAX_MS_FOR_MANY_QUERIES = 10;

/** One context serves all cases, so that each program is compiled once. */
let context: { readonly renderer: Renderer; readonly gl: WebGL2RenderingContext } | undefined;

function createCaseTarget({ workload, size }: BenchmarkCase, path: GpuPath = 'tuned'): GpuTarget {
  if (!context || context.gl.isContextLost()) {
    const canvas = createCanvas(1, 1);
    context = { renderer: createRenderer(canvas), gl: canvas.getContext('webgl2') as WebGL2RenderingContext };
  }
  const { renderer, gl } = context;
  resizeCanvas(gl.canvas, size.width, size.height);
  const { layers } = validateScene(workload.layers);
  const scene = path === 'baseline' ? createBaselineLayer(layers[0]) : layers;
  const getNextTime = createFrameClock();
  return createGpuTarget(gl, () => renderer.render(scene, getNextTime()));
}

/** Selects `rows` from a readback, which has its bottom row first. */
function extractRows(pixels: Uint8Array, { size }: BenchmarkCase, rows: RowSubset): Uint8Array {
  const stride = 4 * size.width;
  const extracted = new Uint8Array(stride * countRows(size.height, rows));
  for (let row = rows.first, offset = 0; row < size.height; row += rows.step, offset += stride) {
    extracted.set(pixels.subarray((size.height - row - 1) * stride, (size.height - row) * stride), offset);
  }
  return extracted;
}

/** Each job throws an `InvalidStateError` if the context is lost while it runs. */
export const gpuJobs = {
  getGpuInfo,

  async measureGpuFrameMs(benchmarkCase: BenchmarkCase, path: GpuPath, durationMs: number): Promise<number> {
    return (await measureFrameTime(createCaseTarget(benchmarkCase, path), durationMs)).frameMs;
  },

  /** Also returns `rows` of the first frame, for comparison with the CPU's. */
  async measureGpu(
    benchmarkCase: BenchmarkCase,
    path: GpuPath,
    durationMs: number,
    rows: RowSubset,
  ): Promise<{ timing: GpuTiming; rowPixels: Uint8Array }> {
    const target = createCaseTarget(benchmarkCase, path);
    const { gl } = target;
    const { width, height } = benchmarkCase.size;
    const pixels = new Uint8Array(4 * width * height);
    target.renderNextFrame();
    target.finish();
    const readbackMs = await measureElapsedMs(() =>
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels),
    );
    const timing = await measureFrameTime(target, durationMs, { isWarm: true });
    const timerMs = await queryGpuTimeMs(target, timing.frameMs < MAX_MS_FOR_MANY_QUERIES ? 9 : 1);
    assertContextNotLost(gl);
    return { timing: { ...timing, timerMs, readbackMs }, rowPixels: extractRows(pixels, benchmarkCase, rows) };
  },

  renderGpuThumbnail({ workload }: BenchmarkCase): Promise<Blob> {
    const target = createCaseTarget({ workload, size: THUMBNAIL_SIZE });
    target.renderNextFrame();
    target.finish();
    return encodeThumbnail(target.gl.canvas);
  },
};
