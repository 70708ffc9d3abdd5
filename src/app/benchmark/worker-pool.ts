import type { RowSubset } from '../../effects/common/cpu-effect.ts';
import type { JobMessage, JobRunner } from './jobs.ts';
import type { BenchmarkCase } from './workloads.ts';

/** Starts a worker that lives until `signal` aborts. Pending jobs then reject with the signal's reason. */
function startWorker(signal: AbortSignal): JobRunner {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("The benchmark's worker failed to start"));
    signal.addEventListener('abort', () => reject(signal.reason));
  });
  failure.catch(() => worker.terminate());
  return (name, ...args) => {
    const { port1, port2 } = new MessageChannel();
    const reply = new Promise<never>((resolve, reject) => {
      port1.onmessage = ({ data }) => ('error' in data ? reject(data.error) : resolve(data.result as never));
    });
    worker.postMessage([name, args, port2] satisfies JobMessage, [port2]);
    return Promise.race([failure, reply]).finally(() => port1.close());
  };
}

/** One worker per logical core. Rows are interleaved, so the load is equal wherever the image is expensive. */
export class WorkerPool {
  readonly workers: readonly JobRunner[];

  constructor(signal: AbortSignal) {
    signal.throwIfAborted();
    this.workers = Array.from({ length: navigator.hardwareConcurrency }, () => startWorker(signal));
  }

  /** Renders `rows` of a frame, and leaves the pixels in the workers. */
  renderRows(benchmarkCase: BenchmarkCase, time: number, { first, step }: RowSubset): Promise<unknown> {
    return Promise.all(
      this.workers.map((runJob, index) =>
        runJob('renderCpuRowsInPlace', benchmarkCase, time, {
          first: first + index * step,
          step: step * this.workers.length,
        }),
      ),
    );
  }

  async renderImage(benchmarkCase: BenchmarkCase, time: number): Promise<ImageData> {
    const { width, height } = benchmarkCase.size;
    const step = this.workers.length;
    const subsets = await Promise.all(
      this.workers.map((runJob, first) => runJob('renderCpuRows', benchmarkCase, time, { first, step })),
    );
    const image = new ImageData(width, height);
    const stride = 4 * width;
    for (let row = 0; row < height; row++) {
      const offset = stride * Math.floor(row / step);
      image.data.set(subsets[row % step].subarray(offset, offset + stride), row * stride);
    }
    return image;
  }
}
