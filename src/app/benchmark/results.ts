import type { CpuTiming } from './cpu-timing.ts';
import type { Size } from './format.ts';
import type { GpuTiming } from './gpu-jobs.ts';
import type { GpuInfo } from './gpu-target.ts';

export interface CaseResult extends Size {
  /** The name of a `Workload`. */
  readonly workload: string;
  /** Absent only without WebGL2. */
  readonly gpu?: GpuTiming;
  readonly gpuBaseline?: GpuTiming | 'too slow';
  readonly cpuOneThread: CpuTiming;
  readonly cpuAllCores?: CpuTiming;
  /** The fraction of sampled pixels within 3 levels of the CPU's; the minimum over the GPU paths. */
  readonly matchingPixelFraction?: number;
}

/** The largest number of flat metaballs that each side renders at 60 frames per second. */
export interface Capacity extends Size {
  readonly gpu?: number;
  readonly cpuAllCores: number;
}

export interface BenchmarkResults {
  /** In ISO 8601 format. */
  readonly startedAt: string;
  /** Whether the run is in progress, or ended before its last case. */
  readonly isPartial: boolean;
  /** Absent without WebGL2. */
  readonly gpu?: GpuInfo;
  readonly coreCount: number;
  readonly userAgent: string;
  /** The size of the effects' cards and of the ball counts. */
  readonly primarySize: Size;
  readonly cases: readonly CaseResult[];
  readonly capacity?: Capacity;
}

/** The GPU's speed relative to one CPU thread. `undefined` only without WebGL2. */
export function getSpeedUp({ gpu, cpuOneThread }: CaseResult): number | undefined {
  return gpu && cpuOneThread.frameMs / gpu.frameMs;
}

/** A run times a workload at the size of its card first. */
export function findPrimaryResult({ cases }: BenchmarkResults, workloadName: string): CaseResult | undefined {
  return cases.find(({ workload }) => workload === workloadName);
}
