import { createCanvas, getWebGl2, loseContext } from '../../gl/canvas.ts';
import type { MountSettings } from '../options.ts';
import type { RenderLoopHandle, RenderLoopListener } from '../playback-state.ts';
import { RenderLoop, type RenderLoopSettings } from '../render-loop.ts';
import { createGpuBackend } from './gpu.ts';

/** WebGL2 on the page's thread, WebGL2 in a worker, or the CPU implementations. */
export type RenderPath = 'gpu' | 'worker' | 'cpu';

const MAX_CPU_FPS = 30;

/** Leaves most of the page's thread to the page. */
const PAGE_THREAD_DUTY_CYCLE = 0.25;

const MIN_WEBGL_RETRY_DELAY_MS = 5000;

/** Starts the first available of: WebGL2 in a worker or on this thread if `settings.worker`, then the CPU in either. */
export async function startWorkerOrCpuLoop(
  canvas: HTMLCanvasElement,
  settings: RenderLoopSettings & Pick<MountSettings, 'worker'>,
  listener: RenderLoopListener,
): Promise<[RenderLoopHandle, RenderPath]> {
  if (settings.worker) {
    const { startGpuWorkerLoop } = await import('./worker/gpu-proxy.ts');
    const proxy = await startGpuWorkerLoop(canvas, settings, listener);
    if (proxy) return [proxy, 'worker'];
    const backend = createGpuBackend(canvas, listener);
    if (backend) return [new RenderLoop(backend, settings, listener), 'gpu'];
  }
  const cpuSettings = { ...settings, maxFps: Math.min(settings.maxFps, MAX_CPU_FPS), resolution: 'auto' } as const;
  const { startCpuWorkerLoop } = await import('./worker/cpu-proxy.ts');
  const proxy = await startCpuWorkerLoop(canvas, cpuSettings, listener);
  if (proxy) return [proxy, 'cpu'];
  const { createCpuBackend } = await import('./cpu.ts');
  return [new RenderLoop(createCpuBackend(canvas, PAGE_THREAD_DUTY_CYCLE), cpuSettings, listener), 'cpu'];
}

/**
 * Calls `onAvailable` once a WebGL2 context can be created again, since browsers block WebGL only temporarily after GPU
 * resets. The polling interval doubles with `restartCount`, in case the scene is what resets the GPU.
 */
export function pollForWebGl2(restartCount: number, signal: AbortSignal, onAvailable: () => void): void {
  const timer = setInterval(
    () => {
      const gl = getWebGl2(createCanvas(1, 1), false);
      if (!gl) return;
      loseContext(gl);
      onAvailable();
    },
    MIN_WEBGL_RETRY_DELAY_MS * 2 ** Math.min(restartCount, 10),
  );
  signal.addEventListener('abort', () => clearInterval(timer));
}
