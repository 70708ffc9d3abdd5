import { cpuJobs } from './cpu-jobs.ts';
import { gpuJobs } from './gpu-jobs.ts';

const jobs = { ...cpuJobs, ...gpuJobs };

type Jobs = typeof jobs;

/** Calls a job by name, on this thread or in a worker. */
export type JobRunner = <Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;

export type JobMessage = [name: keyof Jobs, args: unknown[], replyPort: MessagePort];

export async function runJob(name: keyof Jobs, ...args: unknown[]): Promise<unknown> {
  return (jobs[name] as (...jobArgs: unknown[]) => unknown)(...args);
}
