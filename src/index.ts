export type { Palette, PaletteName } from './color/palettes.ts';
export type { Layer } from './effects/layer.ts';
export { type PlasmaLayer, type PlasmaOptions, plasma } from './effects/plasma/index.ts';
export { createRenderer } from './render/gpu-renderer.ts';
export type { Renderer } from './render/renderer.ts';
export type { Scene } from './render/scene.ts';
export { type FireLayer, type FireOptions, fire } from './effects/fire/index.ts';
export { type MetaballsLayer, type MetaballsOptions, metaballs } from './effects/metaballs/index.ts';
