import { loseContext } from '../../gl/canvas.ts';
import { createRenderer } from '../../render/gpu-renderer.ts';
import { validateScene } from '../../scene/validate.ts';
import { createGpuTarget, getGpuInfo } from './gpu-target.ts';
import { createFrameClock } from './timing.ts';
import { WorkerPool } from './worker-pool.ts';
import type { BenchmarkCase } from './workloads.ts';

export type Side = 'cpu' | 'gpu';

const FPS_WINDOW_MS = 500;

async function runFrameLoop(
  renderNextFrame: () => unknown,
  onFps: (fps: number) => void,
  signal: AbortSignal,
): Promise<void> {
  let windowStartTime = performance.now();
  let frameCount = 0;
  while (!signal.aborted) {
    await renderNextFrame();
    await new Promise(requestAnimationFrame);
    frameCount++;
    const elapsedMs = performance.now() - windowStartTime;
    if (elapsedMs < FPS_WINDOW_MS || signal.aborted) continue;
    onFps((1000 * frameCount) / elapsedMs);
    windowStartTime += elapsedMs;
    frameCount = 0;
  }
}

function createCpuFrameRenderer(
  canvas: HTMLCanvasElement,
  benchmarkCase: BenchmarkCase,
  signal: AbortSignal,
): () => Promise<void> {
  const pool = new WorkerPool(signal);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const getNextTime = createFrameClock();
  return async () => context.putImageData(await pool.renderImage(benchmarkCase, getNextTime()), 0, 0);
}

function createGpuFrameRenderer(
  canvas: HTMLCanvasElement,
  { workload }: BenchmarkCase,
  signal: AbortSignal,
): () => void {
  const renderer = createRenderer(canvas);
  const gl = canvas.getContext('webgl2') as WebGL2RenderingContext;
  const scene = validateScene(workload.layers);
  const getNextTime = createFrameClock();
  const target = createGpuTarget(gl, () => renderer.render(scene, getNextTime()));
  signal.addEventListener('abort', () => {
    renderer.dispose();
    loseContext(gl);
  });
  return () => {
    target.renderNextFrame();
    target.finish();
  };
}

/**
 * Appends a canvas for each side to `container`, and animates both until `signal` aborts. Each side renders whole,
 * consecutive frames, so the slower one falls behind.
 */
export async function runSplitView(
  container: HTMLElement,
  benchmarkCase: BenchmarkCase,
  onFps: (side: Side, fps: number) => void,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const factories = { cpu: createCpuFrameRenderer, gpu: createGpuFrameRenderer };
  const sides: Side[] = getGpuInfo() ? ['cpu', 'gpu'] : ['cpu'];
  await Promise.all(
    sides.map((side) => {
      const canvas = container.appendChild(Object.assign(document.createElement('canvas'), benchmarkCase.size));
      signal.addEventListener('abort', () => canvas.remove());
      return runFrameLoop(factories[side](canvas, benchmarkCase, signal), (fps) => onFps(side, fps), signal);
    }),
  );
}
