export {
  type AssExportOptions,
  type AssOptions,
  exportAssScript,
  toAssDrawing,
  toAssScript,
} from './vector/ass/script.ts';
export { type AssSourceOptions, assSource, type PlacedOutline } from './vector/ass/source.ts';
export type { Mesh } from './vector/marching-cubes/polygonize.ts';
export { mesh } from './vector/mesh.ts';
export { type LayerOutline, outline } from './vector/outline.ts';
export { toStl } from './vector/stl.ts';
export { toSvg } from './vector/svg.ts';
export { type Rings, traceFunction, traceGrid } from './vector/trace.ts';
