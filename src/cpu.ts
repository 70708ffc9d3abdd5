export { createCpuRenderer, renderCpu, type Size } from './render/cpu-renderer.ts';
export type { Renderer } from './render/renderer.ts';
export type { Scene } from './scene/validate.ts';
