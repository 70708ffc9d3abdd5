import type { Pointer } from '../../scene/frame.ts';
import { lerp } from '../../util/scalar.ts';
import type { FrameScheduler } from '../playback-clock.ts';
import type { Backdrop } from './backdrop.ts';

/** The time constant of the exponential smoothing of the position. That of `strength` is twice as long. */
const SMOOTHING_TIME_MS = 70;

/** How long samples continue after the last event, so that the smoothing and an effect's springs converge. */
const SETTLE_TIME_MS = 1500;

/** Emits a smoothed pointer sample on each animation frame while the pointer moves or settles. It consumes no event. */
export function trackPointer(
  backdrop: Backdrop,
  scheduler: FrameScheduler,
  signal: AbortSignal,
  onSample: (pointer: Pointer) => void,
): void {
  const { host, isPage } = backdrop.layout;
  const target = { x: 0.5, y: 0.5, strength: 0 };
  let pointer: Pointer = { ...target, time: 0 };
  let lastEventTime = 0;
  let frameHandle = 0;

  function emitSample(timestamp: number): void {
    const weight = 1 - Math.exp(-Math.max(timestamp - 1000 * pointer.time, 0) / SMOOTHING_TIME_MS);
    // A pointer that enters starts at its position instead of moving there from where it left.
    const positionWeight = pointer.strength < 0.01 ? 1 : weight;
    const isSettled = timestamp > lastEventTime + SETTLE_TIME_MS;
    const smoothed = {
      x: lerp(pointer.x, target.x, positionWeight),
      y: lerp(pointer.y, target.y, positionWeight),
      strength: lerp(pointer.strength, target.strength, 1 - Math.sqrt(1 - weight)),
    };
    pointer = { ...(isSettled ? target : smoothed), time: timestamp / 1000 };
    frameHandle = isSettled ? 0 : scheduler.requestFrame(emitSample);
    onSample(pointer);
  }

  function setStrength(strength: number): void {
    target.strength = strength;
    lastEventTime = scheduler.now();
    if (frameHandle) return;
    pointer = { ...pointer, time: lastEventTime / 1000 };
    frameHandle = scheduler.requestFrame(emitSample);
  }

  function handleMove(event: Event): void {
    const { clientX, clientY } = (event as TouchEvent).touches?.[0] ?? event;
    const box = backdrop.canvas.getBoundingClientRect();
    target.x = (clientX - box.left) / box.width || 0;
    target.y = (clientY - box.top) / box.height || 0;
    setStrength(1);
  }

  const area = isPage ? host.ownerDocument.documentElement : host;
  const options = { signal, passive: true, capture: true };
  // A touch that scrolls the page cancels its pointer events, but not its touch events.
  for (const type of ['pointermove', 'pointerdown', 'touchmove']) area.addEventListener(type, handleMove, options);
  for (const type of ['touchend', 'touchcancel']) area.addEventListener(type, () => setStrength(0), options);
  area.addEventListener('pointerleave', () => setStrength(0), { signal });
  signal.addEventListener('abort', () => scheduler.cancelFrame(frameHandle));
}
