import { nativeScheduler } from '../../playback-clock.ts';
import type { RenderLoopHandle, RenderLoopListener } from '../../playback-state.ts';
import type { RenderLoopSettings } from '../../render-loop.ts';
import type { WorkerRequest, WorkerResponse } from './messages.ts';
import { createSceneEncoder } from './scene-codec.ts';

/** Transfers `canvas` to a render loop in a worker. Resolves to `undefined`, with `canvas` unchanged, if it cannot. */
export type WorkerLoopStarter = (
  canvas: HTMLCanvasElement,
  settings: RenderLoopSettings,
  listener: RenderLoopListener,
) => Promise<RenderLoopHandle | undefined>;

interface WorkerConnection {
  readonly worker: Worker;
  readonly canStart: Promise<boolean>;
  readonly listeners: Map<number, RenderLoopListener>;
  /** Set when the worker fails to create a context. New loops then start a new worker, which checks support again. */
  isExhausted?: boolean;
}

function connectWorker(worker: Worker): WorkerConnection {
  const listeners = new Map<number, RenderLoopListener>();
  const canStart = new Promise<boolean>((resolve) => {
    // A worker that the Content-Security-Policy forbids fails with an error event.
    worker.onerror = () => resolve(false);
    worker.onmessage = ({ data }: MessageEvent<WorkerResponse>) => {
      if (typeof data !== 'boolean') return listeners.get(data.loopId)?.(data.event);
      connection.isExhausted = !data;
      resolve(data);
    };
  });
  const connection: WorkerConnection = { worker, canStart, listeners };
  return connection;
}

/** All loops of one starter share a worker, which terminates with the last of them. */
export function createWorkerLoopStarter(WorkerClass: new () => Worker): WorkerLoopStarter {
  let connection: WorkerConnection | undefined;
  let lastLoopId = 0;

  return async (canvas, { maxFps, resolution, scheduler = nativeScheduler }, listener) => {
    try {
      if (!connection?.listeners.size || connection.isExhausted) connection = connectWorker(new WorkerClass());
    } catch {
      return undefined;
    }
    const { worker, canStart, listeners } = connection;
    const loopId = ++lastLoopId;
    const encodeRevision = createSceneEncoder();
    const post = (request: WorkerRequest, transfer: Transferable[] = []): void => worker.postMessage(request, transfer);
    const proxy: RenderLoopHandle = {
      update({ revision, ...changes }) {
        const wallClockOffset = Date.now() - scheduler.now();
        post({ type: 'update', loopId, changes, revision: revision && encodeRevision(revision), wallClockOffset });
      },
      dispose() {
        post({ type: 'dispose', loopId });
        listeners.delete(loopId);
        if (listeners.size === 0) worker.terminate();
      },
    };
    listeners.set(loopId, listener);
    if (!(await canStart)) {
      proxy.dispose();
      return undefined;
    }
    const offscreen = canvas.transferControlToOffscreen();
    post({ type: 'start', loopId, canvas: offscreen, settings: { maxFps, resolution } }, [offscreen]);
    return proxy;
  };
}
