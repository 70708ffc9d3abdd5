import type { Frame } from '../../scene/frame.ts';
import { FieldEvaluator, type FieldSampler } from './field-evaluator.ts';
import { MultilevelFieldSampler } from './levels/multilevel-sampler.ts';
import type { MetaballsParams } from './schema.ts';
import type { SourceBufferBuilder } from './source-buffer-builder.ts';

/** Up to this many sources, direct summation is at least as fast as the multilevel field. */
const MAX_DIRECT_SOURCE_COUNT = 48;

/** In pixels. The smaller value keeps lighting smooth on large balls; thousands of balls are too small to show that. */
function getEdgeTolerance(sourceCount: number): number {
  return sourceCount < 5000 ? 0.015 : 0.05;
}

/** Returns a function that prepares the field of the sources in `builder` for sampling within one frame. */
export function createCpuField(builder: SourceBufferBuilder): (frame: Frame<MetaballsParams>) => FieldSampler {
  const evaluator = new FieldEvaluator(builder);
  const sampler = new MultilevelFieldSampler();
  return ({ width, height }) => {
    if (builder.sources.count <= MAX_DIRECT_SOURCE_COUNT) return evaluator;
    sampler.build(builder, width, height, getEdgeTolerance(builder.sources.count), true);
    return sampler;
  };
}
