// The effect manifest is the set of directories in `effects/` and `filters/`. Each module in `manifest/` exposes one
// file of every such directory, so an entry point bundles only the part that it uses.
import { type EffectSchema, registerEffectSchema } from '../scene/layer.ts';

export const builtInSchemas: readonly EffectSchema[] = Object.values(
  import.meta.glob<EffectSchema>('../{effects,filters}/*/schema.ts', { eager: true, import: 'schema' }),
);

export function registerBuiltInSchemas(): void {
  for (const schema of builtInSchemas) registerEffectSchema(schema);
}
