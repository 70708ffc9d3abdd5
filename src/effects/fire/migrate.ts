/** Version 1 had no glow, sparks or smoke. */
export function migrateFromVersion1(layer: Record<string, unknown>): Record<string, unknown> {
  return { glow: 0, sparks: 0, smoke: 0, ...layer };
}
