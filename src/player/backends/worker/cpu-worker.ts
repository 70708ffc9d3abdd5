import { validateCpuScene } from '../../../render/cpu-scene-renderer.ts';
import { createCpuBackend } from '../cpu.ts';
import { serveRenderLoops } from './server.ts';

/** Below 1 even in a worker, to limit power consumption. */
const MAX_DUTY_CYCLE = 0.7;

serveRenderLoops(
  true,
  (canvas) => createCpuBackend(canvas, MAX_DUTY_CYCLE),
  (fields) => validateCpuScene(fields as { effect: string }).layers[0],
);
