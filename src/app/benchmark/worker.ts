import { type JobMessage, runJob } from './jobs.ts';

addEventListener('message', ({ data: [name, args, replyPort] }: MessageEvent<JobMessage>) => {
  runJob(name, ...args).then(
    (result) => replyPort.postMessage({ result }),
    (error) => replyPort.postMessage({ error }),
  );
});
