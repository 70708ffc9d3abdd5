import { parseStraightRgba, type Rgba } from '../../color/css.ts';
import { getSignedArea, type Ring, transformRings } from '../../contours/ring.ts';
import { simplifyRings } from '../../contours/simplify.ts';
import type { MetaballsParams } from '../../effects/metaballs/schema.ts';
import type { SourceBufferBuilder } from '../../effects/metaballs/source-buffer-builder.ts';
import { STRENGTH } from '../../effects/metaballs/source-list.ts';
import type { Frame } from '../../scene/frame.ts';
import { clamp } from '../../util/scalar.ts';
import { MAX_SAMPLE_COUNT } from '../trace.ts';
import { createRegionColorLookup } from './region-colors.ts';
import { type GridLayout, SparseFieldGrid } from './sparse-field-grid.ts';
import { type Isolines, traceIsolines } from './trace-isolines.ts';

/** The border's inner edge is at an estimated distance, which can be this many times smaller than the true one. */
const MAX_DISTANCE_RATIO = 2;

export interface ColoredRing {
  /** In pixels, simplified. */
  readonly ring: Ring;
  /** The straight-alpha colour of the ring's region. It is computed on the first call. */
  getColor(): Rgba;
}

/** The isolines of one sign of the field. */
export interface TracedCharge {
  readonly edges: readonly ColoredRing[];
  /** The inner edges of the border. */
  readonly insetEdges: readonly ColoredRing[];
}

/** Small enough that each ball contains a sample, even if it is compressed, and that corners lose well under a pixel. */
function selectGridStep({ sources, shapes, hasNegativeSources }: SourceBufferBuilder, pixelCount: number): number {
  let minStrength = Infinity;
  for (let source = 0; source < sources.count; source++) {
    minStrength = Math.min(minStrength, Math.abs(sources.geometry[4 * source + STRENGTH]));
  }
  // A chord across a cell deviates from a circle by step² / (4 × radius).
  const minRadius = Math.sqrt(minStrength);
  const maxStep = shapes.count > 0 || hasNegativeSources ? 0.5 : 1.5;
  const step = clamp(Math.min(0.8 * minRadius, Math.sqrt(0.25 * minRadius)), 0.25, maxStep);
  return Math.max(step, Math.sqrt(pixelCount / MAX_SAMPLE_COUNT));
}

/** Keeps the total error within a quarter of a pixel, and 99% of the area of a small ring. */
function getDefaultTolerance(ring: Ring): number {
  return clamp(Math.sqrt(Math.abs(getSignedArea(ring)) / Math.PI) / 160, 0.01, 0.15);
}

/** Traces isolines of one frame of a metaballs layer. */
export class FrameTracer {
  readonly frame: Frame<MetaballsParams>;
  readonly builder: SourceBufferBuilder;
  /** The maximum distance between samples, in pixels. */
  readonly step: number;
  readonly #layout: GridLayout;
  readonly #tolerance?: number;

  constructor(frame: Frame<MetaballsParams>, builder: SourceBufferBuilder, tolerance?: number) {
    const { width, height } = frame;
    builder.update(frame);
    this.frame = frame;
    this.builder = builder;
    this.step = selectGridStep(builder, width * height);
    const [cellColumnCount, cellRowCount] = [Math.ceil(width / this.step), Math.ceil(height / this.step)];
    this.#layout = {
      columnCount: cellColumnCount + 1,
      rowCount: cellRowCount + 1,
      stepX: width / cellColumnCount,
      stepY: height / cellRowCount,
    };
    this.#tolerance = tolerance;
  }

  /** Returns the positive and the negative charge at |field| = `threshold`. `insets` are their border widths in pixels. */
  traceCharges(threshold = 1, insets: readonly number[] = [0, 0]): TracedCharge[] {
    const field = new SparseFieldGrid(this.builder, this.#layout, threshold, MAX_DISTANCE_RATIO * Math.max(...insets));
    const signs = [1, -1];
    const empty: Isolines = { rings: [], runStarts: [] };
    const edges = signs.map((sign) =>
      sign > 0 || this.builder.hasNegativeSources ? traceIsolines(field, sign) : empty,
    );
    const insetEdges = signs.map((sign, i) =>
      insets[i] > 0 && edges[i].rings.length > 0 ? traceIsolines(field, sign, insets[i]) : empty,
    );
    // The rings of both charges are simplified together, so that they cannot come to overlap.
    const [edgeRings, insetRings] = [edges, insetEdges].map((pair) =>
      this.#simplify(pair.flatMap(({ rings }) => rings)),
    );

    return signs.map((sign, i) => {
      let getColorAt: ((sampleIndex: number) => Rgba) | undefined;
      const attachColors = ({ runStarts }: Isolines, rings: Ring[]): ColoredRing[] =>
        rings.splice(0, runStarts.length).map((ring, ringIndex) => ({
          ring,
          getColor: () => {
            getColorAt ??= this.#createColorLookup(field, edges[i], sign);
            return getColorAt(runStarts[ringIndex][0]);
          },
        }));
      return { edges: attachColors(edges[i], edgeRings), insetEdges: attachColors(insetEdges[i], insetRings) };
    });
  }

  #createColorLookup(field: SparseFieldGrid, isolines: Isolines, sign: number): (sampleIndex: number) => Rgba {
    const { color, negativeColor } = this.frame.params;
    const uniformColor = sign > 0 ? color : negativeColor;
    if (this.builder.hasColors || !uniformColor) return createRegionColorLookup(this.builder, field, isolines, sign);
    const rgba = parseStraightRgba(uniformColor);
    return () => rgba;
  }

  #simplify(gridRings: readonly Ring[]): Ring[] {
    const { width, height } = this.frame;
    const { columnCount, rowCount } = this.#layout;
    // Dividing first maps the last sample exactly onto the canvas's side.
    const rings = transformRings(gridRings, (value, axis) =>
      axis ? (value / (rowCount - 1)) * height : (value / (columnCount - 1)) * width,
    );
    return simplifyRings(rings, (ring) => this.#tolerance ?? getDefaultTolerance(ring), {
      isPinned: (x, y) => x === 0 || y === 0 || x === width || y === height,
    });
  }
}
