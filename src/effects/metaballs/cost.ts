import { getValueRange } from '../../schema/animated.ts';
import { isDisc, type Outline } from '../../shapes/schema.ts';
import { clamp } from '../../util/scalar.ts';
import { getCirclesPerBall } from '../common/motion-state.ts';
import type { MetaballsParams } from './schema.ts';
import type { Source } from './source-schema.ts';

/** Shader compilation and the final pass, without and with surface lighting. */
const BASE_COST = 6;
const SURFACE_COST = 11;

/** The cost of a shape other than a circle, if it is evaluated at every pixel. */
const FULL_CANVAS_SHAPE_COST = 8;

/** The sum of the squared radii of moving circles with a `size` of 1, in units of the canvas's shorter side. */
const DEFAULT_TOTAL_STRENGTH = 0.04;

/** The largest magnitude of a number or a track. */
function getMaxMagnitude(value = 0): number {
  const [min, max] = getValueRange(value);
  return Math.max(-min, max);
}

/** The largest coordinate of an outline relative to its centre, as a fraction of a shape's `size`. */
function getOutlineExtent({ rings, viewBox }: Outline): number {
  if (!viewBox) return 0.5;
  let extent = 0;
  for (const ring of rings) {
    ring.forEach((coordinate, index) => {
      extent = Math.max(extent, Math.abs(coordinate - viewBox[index % 2] - viewBox[2 + (index % 2)] / 2));
    });
  }
  return extent / Math.max(viewBox[2], viewBox[3]);
}

/**
 * Implements `EffectSchema.estimateCost`. Time grows with the number of sources, with their cutoff radii (which grow
 * with their strength, up to a limit), and with the area over which shapes are evaluated.
 */
export function estimateMetaballsCost(
  { sources = [], count, size, motion, power, look }: MetaballsParams,
  hasSurface: boolean,
): number {
  let cost = hasSurface ? SURFACE_COST : BASE_COST;
  let circleCount = Math.max(
    ...getValueRange(count).map((ballCount) => ballCount * getCirclesPerBall(motion, ballCount)),
  );
  // A flame concentrates its circles in a small area.
  let totalStrength = circleCount && DEFAULT_TOTAL_STRENGTH * getMaxMagnitude(size) ** 2 * (motion === 'flame' ? 6 : 1);
  let [minPower, maxPower] = getValueRange(power);

  if ('x' in sources) {
    const { x, radius, charge } = sources;
    // Uniform values need one term for all circles.
    const [radii, charges] = [radius, charge].map((column) =>
      column instanceof Float32Array ? column : [getMaxMagnitude(column)],
    );
    const termCount = Math.max(radii.length, charges.length);
    for (let index = 0; index < termCount; index++) {
      totalStrength +=
        (x.length / termCount) * radii[index % radii.length] ** 2 * Math.abs(charges[index % charges.length]) || 0;
    }
    circleCount += x.length;
  } else {
    const outlineExtents = new Map<Outline, number>();
    for (const source of sources) {
      const {
        shape,
        radius,
        length,
        width,
        height,
        size: outlineSize,
        stroke,
      } = source as Source & Record<string, number>;
      let extent = getMaxMagnitude(radius);
      if (!isDisc(source)) {
        const outline = typeof shape === 'object' ? (shape as Outline) : undefined;
        if (outline && !outlineExtents.has(outline)) {
          outlineExtents.set(outline, getOutlineExtent(outline));
          // Building its distance field.
          cost += 0.6 + outline.rings.flat().length / 700;
        }
        extent += Math.hypot(getMaxMagnitude(width), getMaxMagnitude(height)) / 2 + getMaxMagnitude(stroke) / 2;
        extent += shape === 'bar' ? getMaxMagnitude(length ?? 1) / 2 : 0;
        extent += outline ? 1.2 * getMaxMagnitude(outlineSize) * (outlineExtents.get(outline) as number) : 0;
        // It is evaluated within twice its extent, or further if its charge is large.
        cost += FULL_CANVAS_SHAPE_COST * Math.min(8 * extent ** 2 * Math.max(getMaxMagnitude(source.charge), 1), 1);
      }
      totalStrength += extent ** 2 * getMaxMagnitude(source.charge);
      circleCount += isDisc(source) ? 1 : 4;
      // Sources with different powers cannot be merged, which is the worst case.
      if (source.power !== undefined) [minPower, maxPower] = [2, Infinity];
    }
  }

  const strengthFactor = clamp(totalStrength / DEFAULT_TOTAL_STRENGTH, 1, 16) ** 0.45;
  // A power above 2 is slower per term, but its range is shorter the higher it is.
  const powerFactor = maxPower > 2 ? Math.max(7 / minPower, 0.6) : 1;
  // These looks need a lower tolerance.
  const lookFactor = look === 'flat' ? 1 : look === 'outline' || look === 'glow' ? 1.3 : 1.7;
  return cost + (100 - BASE_COST) * (circleCount / 1e5) ** 0.66 * strengthFactor * powerFactor * lookFactor;
}
