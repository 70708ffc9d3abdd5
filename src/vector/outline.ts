import type { Ring } from '../contours/ring.ts';
import { type MetaballsParams, schema as metaballsSchema } from '../effects/metaballs/schema.ts';
import { SourceBufferBuilder } from '../effects/metaballs/source-buffer-builder.ts';
import type { Frame, FrameRequest } from '../scene/frame.ts';
import type { Scene } from '../scene/validate.ts';
import { timeSchema } from '../schema/animated.ts';
import { constantNumberSchema, withDefault } from '../schema/primitives.ts';
import { type Inputs, validateObject } from '../schema/validation.ts';
import { ShapeList } from '../shapes/shape-list.ts';
import { FrameTracer, type TracedCharge } from './isolines/frame-tracer.ts';
import { type PaintedPath, paintFrame } from './paint.ts';
import { createSingleLayerEvaluator } from './single-layer.ts';
import { type Rings, toleranceSchema } from './trace.ts';

/** The edges of a metaballs layer at one time, in pixels. `rings` enclose the positive regions. */
export interface LayerEdges extends Rings {
  readonly negativeRings: readonly Ring[];
  readonly width: number;
  readonly height: number;
  /** The distance between the samples that were traced. */
  readonly step: number;
}

export interface LayerOutline extends LayerEdges {
  /** The layer's look in flat colours, from bottom to top. */
  readonly paths: readonly PaintedPath[];
}

export const canvasSideSchema = constantNumberSchema(1, 16384);

const outlineOptions = {
  width: canvasSideSchema,
  height: canvasSideSchema,
  time: withDefault(timeSchema, 0),
  tolerance: toleranceSchema,
};

/** Validates that `scene` is one metaballs layer that vectors can represent. */
export function createMetaballsEvaluator(scene: Scene): (request: FrameRequest) => Frame<MetaballsParams> {
  const evaluateFrame = createSingleLayerEvaluator(scene, metaballsSchema);
  if (evaluateFrame({ time: 0, width: 1, height: 1 }).params.mask) {
    throw new TypeError('The layer has a mask, which SVG and ASS export do not support; remove it, or export a PNG');
  }
  return evaluateFrame;
}

function getLayerEdges({ frame, step }: FrameTracer, charges: readonly TracedCharge[]): LayerEdges {
  const [rings, negativeRings] = charges.map(({ edges }) => edges.map(({ ring }) => ring));
  return { rings, negativeRings, width: frame.width, height: frame.height, step };
}

/** Returns a function that traces the edges of a layer's frames, without colours or borders. */
export function createOutliner(scene: Scene): (width: number, height: number, time: number) => LayerEdges {
  const evaluateFrame = createSingleLayerEvaluator(scene, metaballsSchema);
  const builder = new SourceBufferBuilder(new ShapeList());
  return (width, height, time) => {
    const tracer = new FrameTracer(evaluateFrame({ time, width, height }), builder);
    return getLayerEdges(tracer, tracer.traceCharges());
  };
}

/** Traces a metaballs layer at one time as closed rings, in pixels. */
export function outline(layer: Scene, options: Inputs<typeof outlineOptions>): LayerOutline {
  const { tolerance, ...request } = validateObject(outlineOptions, options, 'options');
  const tracer = new FrameTracer(
    createMetaballsEvaluator(layer)(request),
    new SourceBufferBuilder(new ShapeList()),
    tolerance,
  );
  const { charges, paths } = paintFrame(tracer);
  return { ...getLayerEdges(tracer, charges), paths };
}
