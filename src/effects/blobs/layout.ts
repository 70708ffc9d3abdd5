/** The approximate minimum distance from the centre of a moving sphere to a face of the unit cube. */
export const INSET = 0.14;

/** The sum of the moving spheres' squared radii in the unit cube. Far fields add up, so it is nearly independent of the count. */
const TOTAL_STRENGTH = 0.056;

/** Beyond this aspect ratio the moving spheres spread no further. */
const MAX_ASPECT_RATIO = 8;

const MAX_OVERSCAN = 1.22;

export const MAX_LAYOUT_SCALE = 1.9;

/** How the motion in the unit cube maps to a canvas. */
export interface Layout {
  /** The factors of x and y about the centre. */
  readonly stretchX: number;
  readonly stretchY: number;
  /** The factor of the radii, which keeps the covered fraction of the canvas nearly constant. */
  readonly scale: number;
  /** The longest side of the region, where the unit cube's is 1. */
  readonly extent: number;
}

export function getLayout(aspectRatio: number): Layout {
  const elongation = Math.min(Math.max(aspectRatio, 1 / aspectRatio), MAX_ASPECT_RATIO);
  // A square canvas shows the unit cube; on others the spheres also reach past the edges.
  const overscan = Math.min(Math.sqrt(elongation), MAX_OVERSCAN);
  const stretch = overscan * elongation ** 1.1;
  return {
    stretchX: aspectRatio > 1 ? stretch : overscan,
    stretchY: aspectRatio > 1 ? overscan : stretch,
    scale: Math.min((stretch * overscan) ** 0.39, MAX_LAYOUT_SCALE),
    extent: stretch,
  };
}

/** The mean radius of `count` moving spheres in the unit cube. */
export function getTypicalRadius(count: number, size: number): number {
  return size * Math.sqrt(TOTAL_STRENGTH / (count + 2));
}
