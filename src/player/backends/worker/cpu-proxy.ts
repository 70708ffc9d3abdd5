// An inlined worker is an ordinary module, which every bundler can process.
import CpuWorker from './cpu-worker.ts?worker&inline';
import { createWorkerLoopStarter, type WorkerLoopStarter } from './proxy.ts';

export const startCpuWorkerLoop: WorkerLoopStarter = createWorkerLoopStarter(CpuWorker);
