// An upper estimate of a layer's first frame. The two large terms are the far-field pass, which sums every sphere at
// every grid node, and the march, which sums one cell's list of spheres at every step of every ray.
import { getValueRange } from '../../schema/animated.ts';
import { CUTOFF_PER_STRENGTH, getGridSpacing, getNodesPerCutoff } from './field-grid.ts';
import { getTypicalRadius, MAX_LAYOUT_SCALE } from './layout.ts';
import type { BlobsParams } from './schema.ts';

// Upper envelopes of the times of random layers.
const BASE_COST = 6;
const COST_PER_FAR_FIELD_TERM = 0.7e-6;
const COST_PER_LIST_ENTRY = 0.7;

/** Rays take up to this many times more steps where the field is negative or near 0. */
const MAX_STEP_FACTOR = 10;

/** The volume in which the moving spheres travel, in the unit cube. */
const MOTION_VOLUME = 0.3;

/** A source's bounds over all keyframes. */
interface SourceBounds {
  /** The centre of its path's bounding box, and the distance from there to a corner. */
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly pathRadius: number;
  readonly strength: number;
}

/** The mean number of cutoff spheres that can contain a source's centre. */
function getMeanOverlap(sources: readonly SourceBounds[], getListRadius: (strength: number) => number): number {
  let pairCount = 0;
  for (const { x, y, z, pathRadius, strength } of sources) {
    const radius = getListRadius(strength) + pathRadius;
    for (const other of sources) {
      if ((x - other.x) ** 2 + (y - other.y) ** 2 + (z - other.z) ** 2 < (radius + other.pathRadius) ** 2) pairCount++;
    }
  }
  return pairCount && pairCount / sources.length;
}

export function estimateBlobsCost({ sources = [], count, size, zoom }: BlobsParams): number {
  const movingCount = getValueRange(count)[1];
  const movingStrength = getTypicalRadius(movingCount, getValueRange(size)[1]) ** 2;
  const [min, max] = [0, 1].map(() => [0.5, 0.5, 0.5]);
  let totalStrength = movingCount * movingStrength;
  let negativeStrength = 0;
  const sourceBounds = sources.map((source): SourceBounds => {
    const ranges = [source.x, source.y, source.z].map(getValueRange);
    ranges.forEach(([from, to], axis) => {
      min[axis] = Math.min(min[axis], from);
      max[axis] = Math.max(max[axis], to);
    });
    const [minCharge, maxCharge] = getValueRange(source.charge);
    const strength = Math.max(-minCharge, maxCharge) * getValueRange(source.radius)[1] ** 2;
    totalStrength += strength;
    if (minCharge < 0) negativeStrength += strength;
    const [x, y, z] = ranges.map(([from, to]) => (from + to) / 2);
    return { x, y, z, pathRadius: Math.hypot(...ranges.map(([from, to]) => to - from)) / 2, strength };
  });

  const sphereCount = sources.length + movingCount;
  const spans = max.map((value, axis) => Math.max(value - min[axis], movingCount && 0.8));
  const spacing = getGridSpacing(sphereCount, 1, spans, totalStrength);
  const nodeCount = spans.reduce((product, span) => product * ((span + 2 * Math.sqrt(totalStrength)) / spacing + 3), 1);
  const getListRadius = (strength: number, scale = movingCount ? MAX_LAYOUT_SCALE : 1): number =>
    Math.max(Math.sqrt(CUTOFF_PER_STRENGTH * strength), getNodesPerCutoff(sphereCount) * spacing * scale) + spacing;
  const movingOverlap = movingCount * Math.min((4.2 * getListRadius(movingStrength, 1) ** 3) / MOTION_VOLUME, 1);
  const listLength = getMeanOverlap(sourceBounds, getListRadius) + movingOverlap;
  const stepFactor = Math.min(1 + (200 * negativeStrength) / (totalStrength || 1), MAX_STEP_FACTOR);
  return (
    BASE_COST +
    // The length of the silhouettes, along which every pixel is traced.
    0.8 * Math.sqrt(sphereCount * Math.max(getValueRange(zoom)[1], 1)) +
    COST_PER_FAR_FIELD_TERM * nodeCount * sphereCount +
    COST_PER_LIST_ENTRY * listLength * stepFactor
  );
}
