export { readPalette } from './files/palette/index.ts';
export { type FullScene, parseScene, stringifyScene } from './files/scene.ts';
