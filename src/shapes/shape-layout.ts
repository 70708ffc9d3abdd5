// The layout of `ShapeList.data`. It is separate so that code that only reads a list does not load the SDF builder.

/** The values of `KIND`. A circle is a bar of zero length, and a regular polygon is a star. */
export const BAR = 0;
export const BOX = 1;
export const STAR = 2;
export const OUTLINE = 3;

/** The half length of an infinite bar, in pixels. */
export const INFINITE_LENGTH = 1e9;

/** Floats per shape, followed by the offset of each field. Lengths are in pixels. */
export const SHAPE_STRIDE = 12;
export const KIND = 0;
/** An upper bound of the distance from an interior point to the boundary. */
export const DEPTH = 1;
/** The radius of the bounding circle, including the stroke. */
export const BOUNDING_RADIUS = 2;
/** -1 for a filled shape. */
export const HALF_STROKE = 3;
export const COSINE = 4;
export const SINE = 5;
/**
 * Two floats. Bar: half length and radius. Box: half width and half height. Star: point count and relative inner
 * radius. Outline: first texel in `ShapeList.outlineSdfs` and grid size.
 */
export const KIND_PARAMS = 6;
/** Four floats, for a box: clockwise from the top left. */
export const CORNER_RADII = 8;
/** For a star or an outline: pixels per unit of its distance function. */
export const SCALE = 8;
/** Two floats, for an outline: `OutlineSdf.center`. */
export const OUTLINE_CENTER = 9;
