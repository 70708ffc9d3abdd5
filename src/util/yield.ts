/** A task that runs for longer than this delays input handling noticeably. */
const TIME_SLICE_MS = 30;

/** Resolves in a new task. It posts a message, because timers are throttled to one per second in a hidden tab. */
export function yieldToEventLoop(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Returns a function to await between units of work. It yields to the event loop once per time slice. */
export function createTimeSlicer(): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < TIME_SLICE_MS) return;
    await yieldToEventLoop();
    sliceStart = performance.now();
  };
}
