import type { Rgba } from '../../color/css.ts';
import { getEquivalentRadius } from '../../effects/metaballs/equivalent-radius.ts';
import { evaluateKernel, resolveColorSum } from '../../effects/metaballs/field-evaluator.ts';
import type { SourceBufferBuilder } from '../../effects/metaballs/source-buffer-builder.ts';
import { accumulateColor, HALF_POWER, SHAPE_INDEX, STRENGTH, X, Y } from '../../effects/metaballs/source-list.ts';
import { SdfSample } from '../../shapes/sdf-cpu.ts';
import { BOUNDING_RADIUS, SHAPE_STRIDE } from '../../shapes/shape-layout.ts';
import { clamp } from '../../util/scalar.ts';
import { RegionMap } from './region-map.ts';
import type { SparseFieldGrid } from './sparse-field-grid.ts';
import type { Isolines } from './trace-isolines.ts';

/** A shape may span several regions, as text does, so it is probed on a lattice with this many points per side. */
const SHAPE_PROBE_COUNT = 24;

/** Per region: linear premultiplied RGBA, and the total weight. */
const SUM_STRIDE = 5;

const radiusSample = new SdfSample();

/** The magnitude of the field of the source at `offset`. */
function evaluateSource({ sources, shapes }: SourceBufferBuilder, offset: number, x: number, y: number): number {
  const { geometry, falloffAttributes } = sources;
  const dx = x - geometry[offset + X];
  const dy = y - geometry[offset + Y];
  const shapeIndex = falloffAttributes[offset + SHAPE_INDEX];
  const distanceSquared =
    shapeIndex < 0 ? dx * dx + dy * dy : getEquivalentRadius(radiusSample, shapes, shapeIndex, dx, dy).value ** 2;
  return evaluateKernel(Math.abs(geometry[offset + STRENGTH]), distanceSquared, falloffAttributes[offset + HALF_POWER]);
}

function findStrongestSource(builder: SourceBufferBuilder, sign: number, x: number, y: number): number {
  let [strongest, maxField] = [0, -1];
  for (let source = 0; source < builder.sources.count; source++) {
    const field =
      sign * builder.sources.geometry[4 * source + STRENGTH] > 0 ? evaluateSource(builder, 4 * source, x, y) : -1;
    if (field > maxField) [strongest, maxField] = [source, field];
  }
  return strongest;
}

/**
 * Returns a function that gives the colour of the region that contains a sample: the mean colour of the sources in that
 * region, weighted by their areas. A region with no source in it has the colour of the strongest source at its edge.
 */
export function createRegionColorLookup(
  builder: SourceBufferBuilder,
  field: SparseFieldGrid,
  isolines: Isolines,
  sign: number,
): (sampleIndex: number) => Rgba {
  const { geometry, falloffAttributes, packedColors, count } = builder.sources;
  const { columnCount, rowCount, stepX, stepY } = field.layout;
  const regions = new RegionMap(isolines, columnCount);
  const sums = new Float64Array(SUM_STRIDE * isolines.rings.length);
  const addSource = (region: number, source: number, weight: number): void => {
    accumulateColor(sums, SUM_STRIDE * region, packedColors[source], weight);
    sums[SUM_STRIDE * region + 4] += weight;
  };
  const probeSource = (source: number, x: number, y: number, area: number, minField: number): void => {
    const column = clamp(Math.round(x / stepX), 0, columnCount - 1);
    const row = clamp(Math.round(y / stepY), 0, rowCount - 1);
    if (sign * field.getValue(column, row) < 1) return;
    if (evaluateSource(builder, 4 * source, column * stepX, row * stepY) < minField) return;
    addSource(regions.getSampleRegion(row * columnCount + column), source, area);
  };

  for (let source = 0, offset = 0; source < count && isolines.rings.length > 0; source++, offset += 4) {
    const strength = sign * geometry[offset + STRENGTH];
    const shapeIndex = falloffAttributes[offset + SHAPE_INDEX];
    const [x, y] = [geometry[offset + X], geometry[offset + Y]];
    if (strength < 0) continue;
    if (shapeIndex < 0) {
      // A centre beyond the canvas is clamped to it, and counts only if the circle nearly reaches it.
      probeSource(source, x, y, Math.PI * strength, 0.5);
      continue;
    }
    const radius = builder.shapes.data[shapeIndex * SHAPE_STRIDE + BOUNDING_RADIUS];
    const [left, top] = [Math.max(x - radius, 0), Math.max(y - radius, 0)];
    const spacingX = (Math.min(x + radius, (columnCount - 1) * stepX) - left) / SHAPE_PROBE_COUNT;
    const spacingY = (Math.min(y + radius, (rowCount - 1) * stepY) - top) / SHAPE_PROBE_COUNT;
    for (let j = 0.5; j < SHAPE_PROBE_COUNT && spacingX > 0 && spacingY > 0; j++) {
      for (let i = 0.5; i < SHAPE_PROBE_COUNT; i++)
        probeSource(source, left + i * spacingX, top + j * spacingY, spacingX * spacingY, 1);
    }
  }

  const colors: Rgba[] = [];
  const computeColor = (region: number): Rgba => {
    const offset = SUM_STRIDE * region;
    const [column, row] = isolines.rings[region];
    if (sums[offset + 4] === 0) addSource(region, findStrongestSource(builder, sign, column * stepX, row * stepY), 1);
    const [red, green, blue, alpha] = resolveColorSum(sums.slice(offset, offset + 4), sums[offset + 4]);
    return alpha > 0 ? [red / alpha, green / alpha, blue / alpha, alpha] : [0, 0, 0, 0];
  };
  return (sampleIndex) => {
    const region = regions.getSampleRegion(sampleIndex);
    colors[region] ??= computeColor(region);
    return colors[region];
  };
}
