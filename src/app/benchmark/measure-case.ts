import { MAX_SOURCE_COUNT } from '../../effects/metaballs/source-schema.ts';
import { getMatchingPixelFraction } from './agreement.ts';
import { findMaxCount } from './capacity.ts';
import { ALL_ROWS, MIN_ROW_COUNT, measureCpuFrameTime, selectSpreadRows } from './cpu-timing.ts';
import type { GpuPath, GpuTiming } from './gpu-jobs.ts';
import type { JobRunner } from './jobs.ts';
import type { PlannedCase, SamplingConfig } from './plan.ts';
import type { Capacity, CaseResult } from './results.ts';
import { createFrameClock, measureFrameTime, START_TIME } from './timing.ts';
import type { WorkerPool } from './worker-pool.ts';
import { type BenchmarkCase, CAPACITY_SIZE, createBallWorkload } from './workloads.ts';

export interface MeasurementContext {
  readonly pool: WorkerPool;
  /** Absent without WebGL2. */
  readonly runGpuJob?: JobRunner;
  readonly sampling: SamplingConfig;
}

const AGREEMENT_TOLERANCE = 3;

/** A baseline is tried at these fractions of the width and height. Each trial is 16 times the work of the last. */
const TRIAL_SCALES = [1 / 64, 1 / 16, 1 / 4];
/** A shorter trial is dominated by fixed costs, and predicts nothing. */
const MIN_TRIAL_MS = 4;
/** A baseline has no estimate, so it gets more time than a CPU frame. */
const BASELINE_TIME_FACTOR = 4;

async function isBaselineTooSlow(
  { workload, size }: BenchmarkCase,
  runGpuJob: JobRunner,
  maxFrameMs: number,
): Promise<boolean> {
  for (const scale of TRIAL_SCALES) {
    const trialSize = { width: Math.ceil(scale * size.width), height: Math.ceil(scale * size.height) };
    const trialMs = await runGpuJob('measureGpuFrameMs', { workload, size: trialSize }, 'baseline', 1);
    if (trialMs > MIN_TRIAL_MS && trialMs / scale ** 2 > BASELINE_TIME_FACTOR * maxFrameMs) return true;
  }
  return false;
}

export async function measureCase(
  plannedCase: PlannedCase,
  { pool, runGpuJob, sampling }: MeasurementContext,
): Promise<CaseResult> {
  const { workload, size, isDetailed } = plannedCase;
  const [runCpuJob] = pool.workers;
  const rows = selectSpreadRows(size.height, MIN_ROW_COUNT);
  const expectedPixels = await runCpuJob('renderCpuRows', plannedCase, START_TIME, rows);
  let matchingPixelFraction: number | undefined;

  async function measureGpuPath(runJob: JobRunner, path: GpuPath): Promise<GpuTiming> {
    const { timing, rowPixels } = await runJob('measureGpu', plannedCase, path, sampling.durationMs, rows);
    const fraction = getMatchingPixelFraction(rowPixels, expectedPixels, AGREEMENT_TOLERANCE);
    matchingPixelFraction = Math.min(matchingPixelFraction ?? 1, fraction);
    return timing;
  }

  const gpu = runGpuJob && (await measureGpuPath(runGpuJob, 'tuned'));
  let gpuBaseline: CaseResult['gpuBaseline'];
  if (runGpuJob && isDetailed && workload.hasBaseline) {
    const isTooSlow = await isBaselineTooSlow(plannedCase, runGpuJob, sampling.maxFrameMs);
    gpuBaseline = isTooSlow ? 'too slow' : await measureGpuPath(runGpuJob, 'baseline');
  }
  const cpuSampling = workload.sharesWorkBetweenRows ? { ...sampling, maxFrameMs: Infinity } : sampling;
  const cpuOneThread = await runCpuJob('measureCpu', plannedCase, cpuSampling);
  const cpuAllCores = isDetailed
    ? await measureCpuFrameTime(
        (time, subset) => pool.renderRows(plannedCase, time, subset),
        size.height,
        cpuSampling,
        {
          minRowCount: MIN_ROW_COUNT * pool.workers.length,
        },
      )
    : undefined;
  return { workload: workload.name, ...size, gpu, gpuBaseline, cpuOneThread, cpuAllCores, matchingPixelFraction };
}

export async function measureCapacity({ pool, runGpuJob, sampling }: MeasurementContext): Promise<Capacity> {
  const durationMs = sampling.durationMs;
  const createCase = (count: number): BenchmarkCase => ({ workload: createBallWorkload(count), size: CAPACITY_SIZE });
  const measureCpuMs = async (count: number): Promise<number> => {
    const [benchmarkCase, getNextTime] = [createCase(count), createFrameClock()];
    const renderNextFrame = (): unknown => pool.renderRows(benchmarkCase, getNextTime(), ALL_ROWS);
    return (await measureFrameTime({ renderNextFrame }, durationMs)).frameMs;
  };
  const gpu =
    runGpuJob &&
    (await findMaxCount(
      (count) => runGpuJob('measureGpuFrameMs', createCase(count), 'tuned', durationMs),
      MAX_SOURCE_COUNT,
    ));
  return { ...CAPACITY_SIZE, gpu, cpuAllCores: await findMaxCount(measureCpuMs, MAX_SOURCE_COUNT) };
}
