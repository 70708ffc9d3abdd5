type LayerMigration = (layer: Record<string, unknown>) => Record<string, unknown>;

const migrationsByPath = import.meta.glob<LayerMigration>('../effects/*/migrate.ts', {
  eager: true,
  import: 'migrateFromVersion1',
});

/** By effect name: sets the parameters added after format version 1 to the values that preserve a saved layer's look. */
export const version1Migrations: ReadonlyMap<unknown, LayerMigration> = new Map(
  Object.entries(migrationsByPath).map(([path, migrate]) => [path.split('/').at(-2), migrate]),
);
