export { exportPng, type PngOptions } from './export/png.ts';
export { exportVideo, type VideoOptions } from './export/video.ts';
