import { formatSize } from './format.ts';
import { type GpuInfo, getGpuInfo } from './gpu-target.ts';
import type { JobRunner } from './jobs.ts';
import { measureCapacity, measureCase } from './measure-case.ts';
import type { BenchmarkPlan } from './plan.ts';
import { type BenchmarkResults, findPrimaryResult } from './results.ts';
import { readAsDataUrl } from './thumbnail.ts';
import { WorkerPool } from './worker-pool.ts';

export interface RunProgress {
  /** From 0 to 1. */
  readonly fraction: number;
  readonly description: string;
}

export interface RunObserver {
  onProgress(progress: RunProgress): void;
  /** Called after each measurement, with all results so far. */
  onResults(results: BenchmarkResults): void;
  onThumbnail(workloadName: string, dataUrl: string): void;
}

const MAX_CONTEXT_LOSS_COUNT = 3;

function waitUntilVisible(signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    if (!document.hidden) return resolve();
    document.addEventListener('visibilitychange', () => resolve(), { signal, once: true });
    signal.addEventListener('abort', () => reject(signal.reason));
  });
}

/** Repeats `measure` until it completes without a context loss, and without the tab being hidden, which throttles it. */
async function measureUndisturbed<Result>(
  measure: (isRetry: boolean) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  for (let attemptCount = 0, lossCount = 0; ; attemptCount++) {
    await waitUntilVisible(signal);
    let wasHidden = false;
    const handleVisibilityChange = (): void => {
      wasHidden = true;
    };
    document.addEventListener('visibilitychange', handleVisibilityChange);
    try {
      const result = await measure(attemptCount > 0);
      if (!wasHidden) return result;
    } catch (error) {
      if ((error as Error).name !== 'InvalidStateError' || ++lossCount > MAX_CONTEXT_LOSS_COUNT) throw error;
    } finally {
      document.removeEventListener('visibilitychange', handleVisibilityChange);
    }
  }
}

/** Prefers a worker, which keeps the page responsive. Some browsers have WebGL2 on the main thread only. */
async function selectGpuThread(runInWorker: JobRunner): Promise<{ gpu?: GpuInfo; runGpuJob?: JobRunner }> {
  const workerGpu = await runInWorker('getGpuInfo');
  if (workerGpu) return { gpu: workerGpu, runGpuJob: runInWorker };
  const gpu = getGpuInfo();
  return gpu ? { gpu, runGpuJob: (await import('./jobs.ts')).runJob as JobRunner } : {};
}

/** Runs `plan` to its end, or rejects when `signal` aborts. Its workers live until `signal` aborts. */
export async function runBenchmark(plan: BenchmarkPlan, observer: RunObserver, signal: AbortSignal): Promise<void> {
  const pool = new WorkerPool(signal);
  const [runCpuJob] = pool.workers;
  const { gpu, runGpuJob } = await selectGpuThread(runCpuJob);
  const context = { pool, runGpuJob, sampling: plan.sampling };
  const stepCount = plan.cases.length + Number(plan.includesCapacity);
  let stepIndex = 0;
  let results: BenchmarkResults = {
    startedAt: new Date().toISOString(),
    isPartial: true,
    gpu,
    coreCount: pool.workers.length,
    userAgent: navigator.userAgent,
    primarySize: plan.primarySize,
    cases: [],
  };

  async function runStep(label: string, measure: () => Promise<Partial<BenchmarkResults>>): Promise<void> {
    const change = await measureUndisturbed((isRetry) => {
      const suffix = isRetry ? ' again, because the tab was hidden or the WebGL context was lost' : '';
      observer.onProgress({ fraction: stepIndex / stepCount, description: `Timing ${label}${suffix}…` });
      return measure();
    }, signal);
    results = { ...results, ...change, isPartial: ++stepIndex < stepCount };
    observer.onResults(results);
  }

  for (const plannedCase of plan.cases) {
    const { workload, size } = plannedCase;
    await runStep(`${workload.name} at ${formatSize(size)}`, async () => {
      if (workload.group !== 'balls' && !findPrimaryResult(results, workload.name)) {
        const thumbnail =
          runGpuJob?.('renderGpuThumbnail', plannedCase) ?? runCpuJob('renderCpuThumbnail', plannedCase);
        observer.onThumbnail(workload.name, await readAsDataUrl(await thumbnail));
      }
      return { cases: [...results.cases, await measureCase(plannedCase, context)] };
    });
  }
  if (plan.includesCapacity) {
    await runStep('the number of metaballs at 60 fps', async () => ({ capacity: await measureCapacity(context) }));
  }
}
