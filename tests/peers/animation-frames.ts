/**
 * Records this thread's animation frames for `durationMs`, and for at least 6 frames. Returns their mean interval, and
 * the median time per frame in callbacks. It uses nothing outside itself, so its source can be evaluated in a worker.
 */
export async function recordAnimationFrames(durationMs) {
  const original = requestAnimationFrame;
  const scriptMsByTimestamp = new Map();
  globalThis.requestAnimationFrame = (callback) =>
    original((timestamp) => {
      const startTime = performance.now();
      callback(timestamp);
      scriptMsByTimestamp.set(timestamp, (scriptMsByTimestamp.get(timestamp) ?? 0) + performance.now() - startTime);
    });
  const startTime = performance.now();
  const getElapsedMs = () => performance.now() - startTime;
  while (getElapsedMs() < durationMs || (scriptMsByTimestamp.size < 6 && getElapsedMs() < durationMs + 10_000)) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  globalThis.requestAnimationFrame = original;
  if (scriptMsByTimestamp.size < 6) throw new Error(`Only ${scriptMsByTimestamp.size} animation frames were requested`);
  // The first frames arrive early, until the queue of unfinished frames is full, and precede JIT compilation.
  const frames = [...scriptMsByTimestamp].slice(scriptMsByTimestamp.size / 2);
  return {
    intervalMs: (frames.at(-1)[0] - frames[0][0]) / (frames.length - 1),
    scriptMs: frames.map(([, scriptMs]) => scriptMs).sort((a, b) => a - b)[frames.length >> 1],
  };
}
