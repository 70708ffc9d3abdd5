/** The source of time and animation frames. Tests substitute one that they advance manually. */
export interface FrameScheduler {
  /** Monotonic milliseconds, on the same scale as the timestamps that `requestFrame` passes. */
  now(): number;
  /** Returns a non-zero handle. */
  requestFrame(callback: (timestamp: number) => void): number;
  cancelFrame(handle: number): void;
}

export const nativeScheduler: FrameScheduler = {
  now: () => performance.now(),
  requestFrame: (callback) => requestAnimationFrame(callback),
  cancelFrame: (handle) => cancelAnimationFrame(handle),
};

/** The scene time is `time` seconds at `timestamp`, which is in the milliseconds of this thread's scheduler. */
export interface PlaybackClock {
  readonly time: number;
  readonly timestamp: number;
  readonly isRunning: boolean;
}

export function getClockTime({ time, timestamp, isRunning }: PlaybackClock, now: number): number {
  return isRunning ? time + Math.max(now - timestamp, 0) / 1000 : time;
}
