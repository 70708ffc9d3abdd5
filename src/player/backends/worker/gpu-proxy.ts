// An inlined worker is an ordinary module, which every bundler can process.
import GpuWorker from './gpu-worker.ts?worker&inline';
import { createWorkerLoopStarter, type WorkerLoopStarter } from './proxy.ts';

export const startGpuWorkerLoop: WorkerLoopStarter = createWorkerLoopStarter(GpuWorker);
