export const TAU = 2 * Math.PI;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function lerp(from: number, to: number, progress: number): number {
  return from + (to - from) * progress;
}

export function fract(value: number): number {
  return value - Math.floor(value);
}

/** The Euclidean remainder, which is never negative. */
export function modulo(value: number, period: number): number {
  const remainder = value % period;
  return remainder < 0 ? remainder + period : remainder;
}

export function smoothstep(from: number, to: number, value: number): number {
  const progress = clamp((value - from) / (to - from), 0, 1);
  return progress * progress * (3 - 2 * progress);
}
