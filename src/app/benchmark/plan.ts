import { formatSize, type Size } from './format.ts';
import {
  ALL_WORKLOADS,
  type BenchmarkCase,
  EFFECT_WORKLOADS,
  PREFERRED_SIZE,
  QUICK_FEATURE_SIZE,
  SIZES,
} from './workloads.ts';

export interface BenchmarkSettings {
  /** The names in `OPTION_GROUPS` that a run skips. */
  readonly excludedNames: readonly string[];
  readonly isThorough: boolean;
}

export interface SamplingConfig {
  /** The approximate measurement time of each figure. */
  readonly durationMs: number;
  /** A CPU frame that would take longer is estimated from a subset of its rows, and such a baseline frame is skipped. */
  readonly maxFrameMs: number;
}

export interface PlannedCase extends BenchmarkCase {
  /** Whether all CPU cores and the GPU baseline are timed, in addition to one CPU thread and the GPU. */
  readonly isDetailed: boolean;
}

export interface BenchmarkPlan {
  readonly cases: readonly PlannedCase[];
  readonly primarySize: Size;
  readonly includesCapacity: boolean;
  readonly sampling: SamplingConfig;
}

const PART_NAMES = { balls: 'Ball counts', capacity: 'Balls at 60 fps', feature: 'Looks and filters' };

export const OPTION_GROUPS: Record<string, readonly string[]> = {
  Effects: EFFECT_WORKLOADS.map(({ name }) => name),
  Sizes: SIZES.map(formatSize),
  Extras: Object.values(PART_NAMES),
};

const QUICK_SAMPLING: SamplingConfig = { durationMs: 60, maxFrameMs: 120 };
const THOROUGH_SAMPLING: SamplingConfig = { durationMs: 1000, maxFrameMs: 10_000 };

/** Lists the cases of a run, those of the cards first. Throws if `settings` leave nothing to measure. */
export function createPlan({ excludedNames, isThorough }: BenchmarkSettings): BenchmarkPlan {
  const isIncluded = (name: string): boolean => !excludedNames.includes(name);
  const sizes = SIZES.filter((size) => isIncluded(formatSize(size)));
  const workloads = ALL_WORKLOADS.filter(({ name, group }) =>
    isIncluded(group === 'effect' ? name : PART_NAMES[group]),
  );
  const includesCapacity = isIncluded(PART_NAMES.capacity);
  if (sizes.length === 0 || (workloads.length === 0 && !includesCapacity)) {
    throw new RangeError('Select at least one size, and one effect or extra, under Options.');
  }
  const primarySize = sizes.includes(PREFERRED_SIZE) ? PREFERRED_SIZE : sizes[sizes.length - 1];
  // A filter needs all rows of its input, so its CPU time cannot be estimated cheaply.
  const featureSize = isThorough || !sizes.includes(QUICK_FEATURE_SIZE) ? primarySize : QUICK_FEATURE_SIZE;
  const sizesByGroup = { effect: sizes, balls: [primarySize], feature: [featureSize] };
  const cases = workloads
    .filter(({ isThoroughOnly }) => isThorough || !isThoroughOnly)
    .flatMap((workload) =>
      sizesByGroup[workload.group].map((size) => {
        const isPrimary = workload.group === 'feature' ? !!workload.hasBaseline : size === primarySize;
        return { workload, size, isDetailed: isThorough || isPrimary };
      }),
    );
  const isCard = ({ workload, size }: BenchmarkCase): boolean => workload.group === 'effect' && size === primarySize;
  return {
    cases: [...cases.filter(isCard), ...cases.filter((plannedCase) => !isCard(plannedCase))],
    primarySize,
    includesCapacity,
    sampling: isThorough ? THOROUGH_SAMPLING : QUICK_SAMPLING,
  };
}
