/** In version 1, the moving spheres stayed in the unit cube on every canvas. */
export function migrateFromVersion1(layer: Record<string, unknown>): Record<string, unknown> {
  return { bounds: 'cube', ...layer };
}
