import bezier from 'bezier-easing';

type EasingFunction = (progress: number) => number;

const NAMED_EASINGS = {
  linear: (progress) => progress,
  easeIn: (progress) => progress ** 2,
  easeOut: (progress) => 1 - (1 - progress) ** 2,
  easeInOut: (progress) => (progress < 0.5 ? 2 * progress ** 2 : 1 - 2 * (1 - progress) ** 2),
} satisfies Record<string, EasingFunction>;

export type Easing = keyof typeof NAMED_EASINGS | `cubic-bezier(${string})`;

export const EASING_NAMES = Object.keys(NAMED_EASINGS) as Easing[];

/** Returns `undefined` if `easing` is not a valid easing. */
export function parseEasing(easing: unknown): EasingFunction | undefined {
  if (typeof easing !== 'string') return undefined;
  if (Object.hasOwn(NAMED_EASINGS, easing)) return NAMED_EASINGS[easing as keyof typeof NAMED_EASINGS];
  const points = /^\s*cubic-bezier\((.*)\)\s*$/is.exec(easing)?.[1].split(',') ?? [];
  const [x1, y1, x2, y2] = points.map((point) => (point.trim() ? Number(point) : Number.NaN));
  const isCurve = points.length === 4 && x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1 && Number.isFinite(y1 + y2);
  return isCurve ? bezier(x1, y1, x2, y2) : undefined;
}
