/**
 * Maps a metaball field to a value that is 0 at the threshold of 1, positive inside, and linear in the distance from a
 * single source's centre. Linear interpolation of it finds the edge even of a ball smaller than a grid cell.
 */
export function linearizeField(field: number): number {
  return field > 0.25 ? 1 - 1 / Math.sqrt(field) : 4 * field - 2;
}
