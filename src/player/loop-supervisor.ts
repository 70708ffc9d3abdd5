import type { RenderPath } from './backends/fallback.ts';
import { createGpuBackend } from './backends/gpu.ts';
import type { Backdrop } from './dom/backdrop.ts';
import type { MountSettings } from './options.ts';
import type { RenderLoopEvent, RenderLoopHandle, RenderLoopListener } from './playback-state.ts';
import { RenderLoop, type RenderLoopSettings } from './render-loop.ts';

/** A context that stays lost for this long is replaced. */
const CONTEXT_RESTORE_TIMEOUT_MS = 1500;

export interface LoopSupervisorCallbacks {
  /** Called with each canvas before its loop starts. `signal` aborts when the canvas is no longer used. */
  onCanvas(canvas: HTMLCanvasElement, signal: AbortSignal): void;
  /** Called when a loop has started, and needs the whole playback state. */
  onStart(): void;
  onEvent: RenderLoopListener;
  /** Called if the code for a path cannot be loaded. */
  onError(error: Error): void;
}

/** Runs a render loop on the best available path, and replaces it if its context stays lost. */
export class LoopSupervisor {
  loop?: RenderLoopHandle;
  path?: RenderPath;
  readonly #backdrop: Backdrop;
  readonly #settings: RenderLoopSettings & Pick<MountSettings, 'worker'>;
  readonly #callbacks: LoopSupervisorCallbacks;
  #lifetime?: AbortController;
  #restartCount = 0;
  #restartTimer = 0;

  constructor(
    backdrop: Backdrop,
    settings: RenderLoopSettings & Pick<MountSettings, 'worker'>,
    callbacks: LoopSupervisorCallbacks,
  ) {
    this.#backdrop = backdrop;
    this.#settings = settings;
    this.#callbacks = callbacks;
  }

  start(): void {
    this.#lifetime = new AbortController();
    const { signal } = this.#lifetime;
    const { canvas } = this.#backdrop;
    const settings = this.#settings;
    const listener = (event: RenderLoopEvent): unknown => signal.aborted || this.#handleEvent(event);
    this.#callbacks.onCanvas(canvas, signal);
    const backend = !settings.worker && createGpuBackend(canvas, listener);
    if (backend) {
      this.#attachLoop(new RenderLoop(backend, settings, listener), 'gpu');
      return;
    }
    import('./backends/fallback.ts')
      .then(async ({ startWorkerOrCpuLoop, pollForWebGl2 }) => {
        if (signal.aborted) return;
        const [loop, path] = await startWorkerOrCpuLoop(canvas, settings, listener);
        if (signal.aborted) return loop.dispose();
        this.#attachLoop(loop, path);
        if (path === 'cpu' && this.#restartCount > 0) pollForWebGl2(this.#restartCount, signal, this.#restart);
      })
      .catch(this.#callbacks.onError);
  }

  stop(): void {
    clearTimeout(this.#restartTimer);
    this.#lifetime?.abort();
    this.loop?.dispose();
    this.loop = undefined;
  }

  #attachLoop(loop: RenderLoopHandle, path: RenderPath): void {
    this.loop = loop;
    this.path = path;
    this.#callbacks.onStart();
  }

  #handleEvent(event: RenderLoopEvent): void {
    if (event.type.startsWith('context')) clearTimeout(this.#restartTimer);
    if (event.type === 'contextlost') this.#restartTimer = setTimeout(this.#restart, CONTEXT_RESTORE_TIMEOUT_MS);
    this.#callbacks.onEvent(event);
  }

  /** A canvas is permanently bound to its first context, so a new context or path needs a new canvas. */
  readonly #restart = (): void => {
    this.#restartCount++;
    this.stop();
    this.#backdrop.replaceCanvas();
    this.#callbacks.onEvent({ type: 'contextlost' });
    this.start();
  };
}
