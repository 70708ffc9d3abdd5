import type { PlaybackStateUpdate, RenderLoopEvent } from '../../playback-state.ts';
import type { RenderLoopSettings } from '../../render-loop.ts';
import type { EncodedRevision } from './scene-codec.ts';

/** A message from the page about the render loop `loopId`. */
export type WorkerRequest = { readonly loopId: number } & (
  | { readonly type: 'start'; readonly canvas: OffscreenCanvas; readonly settings: RenderLoopSettings }
  | {
      readonly type: 'update';
      readonly changes: Omit<PlaybackStateUpdate, 'revision'>;
      readonly revision?: EncodedRevision;
      /**
       * `Date.now()` minus the page's monotonic time, when sent. `performance.timeOrigin` cannot relate the two
       * threads' clocks, because the monotonic clock stops while the machine sleeps.
       */
      readonly wallClockOffset: number;
    }
  | { readonly type: 'dispose' }
);

/** Whether the worker can start render loops, which is its first message, or an event of the loop `loopId`. */
export type WorkerResponse = boolean | { readonly loopId: number; readonly event: RenderLoopEvent };
