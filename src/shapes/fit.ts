import { type FilledRegion, traceIntersection } from '../contours/fill.ts';
import { countIntersections } from '../contours/intersections.ts';
import { countPoints, getRingBounds, type Ring, transformRings } from '../contours/ring.ts';
import { simplifyRings } from '../contours/simplify.ts';
import { MAX_OUTLINE_POINT_COUNT, type Outline, validateOutline } from './schema.ts';

/** An outline's longer side is normalized to this length, with two decimals, which keeps scene files small. */
const NORMALIZED_SIDE = 1000;

/** As fractions of the longer side: the coarsest simplification, and the accuracy of a rasterized fill. */
const MAX_RELATIVE_TOLERANCE = 1 / 100;
const RASTER_RELATIVE_TOLERANCE = 1 / 4000;

const MAX_SELF_INTERSECTION_COUNT = 2000;

/** Rings with 10,000 points that do not overlap need a small fraction of this. */
const MAX_TOPOLOGY_TEST_COUNT = 2_000_000;

export interface FitOptions {
  /** The subject of error messages, such as "The image". */
  readonly label: string;
  /** The minimum simplification tolerance, in the rings' units. */
  readonly tolerance: number;
  readonly fillRule?: Outline['fillRule'];
  /** The x, y, width and height of the outline's frame, in the rings' units. */
  readonly viewBox?: readonly number[];
}

/** Also drops the rings that are too small to matter at `tolerance`. */
function simplifyVisibleRings(rings: readonly Ring[], tolerance: number, maxTopologyTestCount: number): Ring[] {
  const visible = rings.filter((ring) => ring.length >= 6 && getRingBounds([ring]).longerSide > 2 * tolerance);
  return simplifyRings(visible, () => tolerance, { maxTopologyTestCount }).filter((ring) => ring.length >= 6);
}

/** Simplifies `rings` to the point limit of an outline, and normalizes their coordinates. */
export function fitOutline(rings: readonly Ring[], { label, tolerance, fillRule, viewBox }: FitOptions): Outline {
  const { longerSide, min } = getRingBounds(rings);
  const normalizeLength = (length: number): number => Math.round((100 * NORMALIZED_SIDE * length) / longerSide) / 100;
  const normalize = (value: number, axis: number): number => normalizeLength(value - min[axis]);
  const maxTolerance = MAX_RELATIVE_TOLERANCE * longerSide;
  for (let current = Math.min(tolerance, maxTolerance); longerSide > 0; current *= 1.5) {
    const simplified = current <= maxTolerance ? simplifyVisibleRings(rings, current, MAX_TOPOLOGY_TEST_COUNT) : [];
    if (simplified.length === 0 && current <= tolerance) break;
    if (simplified.length === 0) {
      throw new RangeError(`${label} has too much detail for an outline of ${MAX_OUTLINE_POINT_COUNT} points`);
    }
    if (countPoints(simplified) > MAX_OUTLINE_POINT_COUNT) continue;
    const frame = viewBox?.map((value, index) => (index < 2 ? normalize(value, index) : normalizeLength(value)));
    return validateOutline({ rings: transformRings(simplified, normalize), fillRule, viewBox: frame }, label);
  }
  throw new RangeError(`${label} has nothing to fill`);
}

/**
 * Prepares arbitrary vector input for `fitOutline`. If it has too many points or self-intersections for an outline,
 * most of its edges are usually interior, so it is replaced by the boundary of its filled area.
 */
export function resolveOverlaps(region: FilledRegion, tolerance: number): FilledRegion & { tolerance: number } {
  const coarse = simplifyVisibleRings(
    region.rings,
    RASTER_RELATIVE_TOLERANCE * getRingBounds(region.rings).longerSide,
    0,
  );
  const isSimple =
    countPoints(coarse) <= MAX_OUTLINE_POINT_COUNT &&
    countIntersections(coarse, MAX_SELF_INTERSECTION_COUNT) < MAX_SELF_INTERSECTION_COUNT;
  return isSimple ? { ...region, tolerance } : { ...traceIntersection([region]), fillRule: 'nonzero' };
}
