import type { LayerData } from '../../scene/validate.ts';
import { formatNumber, type Size } from './format.ts';

export type WorkloadGroup = 'effect' | 'balls' | 'feature';

export interface Workload {
  /** Unique, and shown to the user. */
  readonly name: string;
  readonly group: WorkloadGroup;
  /** Plain data, so that it can be posted to a worker. */
  readonly layers: readonly (LayerData & Record<string, unknown>)[];
  /** Whether `baselines/` can draw its only layer. */
  readonly hasBaseline?: boolean;
  /** Whether a quick run skips it, because one CPU frame takes seconds even for a few rows. */
  readonly isThoroughOnly?: boolean;
  /** Whether adjacent rows share work on the CPU, so that scaling isolated rows would overestimate a frame. */
  readonly sharesWorkBetweenRows?: boolean;
}

/** A workload at a size: one row of the results. */
export interface BenchmarkCase {
  readonly workload: Workload;
  readonly size: Size;
}

export const EFFECT_WORKLOADS: readonly Workload[] = [
  { name: 'Plasma', group: 'effect', layers: [{ effect: 'plasma', style: 'waves' }], hasBaseline: true },
  { name: 'Fire', group: 'effect', layers: [{ effect: 'fire' }] },
  { name: 'Metaballs', group: 'effect', layers: [{ effect: 'metaballs' }] },
  { name: 'Blobs', group: 'effect', layers: [{ effect: 'blobs' }], hasBaseline: true },
];

export const QUICK_BALL_COUNTS = [10, 100, 1000, 10_000];
export const BALL_COUNTS = [...QUICK_BALL_COUNTS, 100_000];

export function createBallWorkload(count: number): Workload {
  const layers = [{ effect: 'metaballs', look: 'flat', count }];
  const isThoroughOnly = count > Math.max(...QUICK_BALL_COUNTS);
  return { name: `${formatNumber(count)} flat metaballs`, group: 'balls', layers, hasBaseline: true, isThoroughOnly };
}

const BALL_WORKLOADS = BALL_COUNTS.map(createBallWorkload);

/** A cheap layer, so that a filter's own cost dominates. */
const FILTER_INPUT = { effect: 'metaballs', look: 'flat', count: 8, size: 1.2 };

function createFeature(name: string, ...layers: Workload['layers']): Workload {
  return { name, group: 'feature', layers };
}

export const FEATURE_WORKLOADS: readonly Workload[] = [
  createFeature('Mesh', { effect: 'plasma', style: 'mesh' }),
  { ...createFeature('Filaments', { effect: 'plasma', style: 'filaments' }), sharesWorkBetweenRows: true },
  {
    name: 'Classic fire',
    group: 'feature',
    layers: [{ effect: 'fire', style: 'classic', crisp: true, speed: 1 }],
    hasBaseline: true,
  },
  createFeature('Chrome', { effect: 'metaballs', look: 'chrome' }),
  createFeature('Glass', { effect: 'plasma' }, { effect: 'metaballs', look: 'glass' }),
  createFeature('Bloom', FILTER_INPUT, { effect: 'bloom' }),
  createFeature('Blur', FILTER_INPUT, { effect: 'blur' }),
  createFeature('Grain', FILTER_INPUT, { effect: 'grain' }),
  createFeature('Pixelate', FILTER_INPUT, { effect: 'pixelate' }),
  createFeature('Dither', FILTER_INPUT, { effect: 'dither' }),
  createFeature('Halftone', FILTER_INPUT, { effect: 'halftone' }),
  createFeature('ASCII', FILTER_INPUT, { effect: 'ascii' }),
];

export const ALL_WORKLOADS = [...EFFECT_WORKLOADS, ...BALL_WORKLOADS, ...FEATURE_WORKLOADS];

export const SIZES: readonly Size[] = [
  { width: 480, height: 270 },
  { width: 960, height: 540 },
  { width: 1920, height: 1080 },
  { width: 3840, height: 2160 },
];

/** The size of the cards and the ball counts, if it is selected. */
export const PREFERRED_SIZE = SIZES[2];

export const QUICK_FEATURE_SIZE = SIZES[1];

/** The size at which the ball count at 60 frames per second is searched. */
export const CAPACITY_SIZE: Size = { width: 640, height: 360 };
