import equivalentRadiusSource from '../../../shaders/metaballs/equivalent-radius.glsl';
import { createShapeUploader } from '../../shapes/shape-textures.ts';
import type { GpuEffect } from '../common/gpu-effect.ts';
import { createGpuBulkSources } from './bulk-gpu.ts';
import type { FieldExtensions } from './field-extensions.ts';
import { GPU_LOOKS } from './looks/extended-gpu.ts';
import { type metaballsParams, schema } from './schema.ts';
import { createRendererFactory } from './shading-gpu.ts';
import { SourceBufferBuilder } from './source-buffer-builder.ts';

const FIELD_EXTENSIONS: FieldExtensions = {
  createBulkSources: createGpuBulkSources,
  createBuilder: () => new SourceBufferBuilder(),
  createShapeUploader,
  shapeSource: equivalentRadiusSource,
};

const RENDERER_FACTORIES = Object.fromEntries(
  Object.entries(GPU_LOOKS).map(([name, look]) => [name, createRendererFactory(look, FIELD_EXTENSIONS)]),
);

export const gpuEffect: GpuEffect<'metaballs', typeof metaballsParams> = {
  schema,
  getRendererFactory: ({ look }) => RENDERER_FACTORIES[look],
};
