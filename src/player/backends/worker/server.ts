import type { RenderLoopListener } from '../../playback-state.ts';
import { RenderLoop } from '../../render-loop.ts';
import type { RenderBackend } from '../render-backend.ts';
import type { WorkerRequest, WorkerResponse } from './messages.ts';
import { createSceneDecoder, type LayerFactory } from './scene-codec.ts';

interface HostedLoop {
  readonly loop: RenderLoop;
  readonly decodeRevision: ReturnType<typeof createSceneDecoder>;
}

function respond(response: WorkerResponse): void {
  postMessage(response);
}

/** Runs the render loops of a page's players in this worker. */
export function serveRenderLoops(
  isSupported: boolean,
  createBackend: (canvas: OffscreenCanvas, listener: RenderLoopListener) => RenderBackend | undefined,
  createLayer: LayerFactory,
): void {
  const hostedLoops = new Map<number, HostedLoop>();

  addEventListener('message', ({ data: request }: MessageEvent<WorkerRequest>) => {
    const { loopId } = request;
    const hosted = hostedLoops.get(loopId);
    if (request.type === 'start') {
      const emit: RenderLoopListener = (event) => respond({ loopId, event });
      const backend = createBackend(request.canvas, emit);
      if (backend) {
        const loop = new RenderLoop(backend, request.settings, emit);
        hostedLoops.set(loopId, { loop, decodeRevision: createSceneDecoder(createLayer) });
      } else {
        // The player recovers as from a lost context: it starts again with a new canvas.
        respond(false);
        emit({ type: 'contextlost' });
      }
    } else if (request.type === 'dispose') {
      hosted?.loop.dispose();
      hostedLoops.delete(loopId);
    } else if (hosted) {
      const { changes, revision, wallClockOffset } = request;
      const { clock } = changes;
      const timestampOffset = wallClockOffset - (Date.now() - performance.now());
      hosted.loop.update({
        ...changes,
        ...(clock && { clock: { ...clock, timestamp: clock.timestamp + timestampOffset } }),
        ...(revision && { revision: hosted.decodeRevision(revision) }),
      });
    }
  });
  respond(isSupported && 'requestAnimationFrame' in globalThis);
}
