import { type FullScene, normalizeScene } from '../../files/scene.ts';
import { blobs, fire, type Layer, metaballs, plasma, presets, type Scene, scenePresets } from '../../index.ts';
import { effectHelp } from '../../manifest/help.ts';
import type { EffectHelp } from '../../scene/layer-help.ts';
import { isDeepEqual } from '../../util/memoize.ts';
import { toSentenceCase } from '../ui/format.ts';
import { getParamSchemas } from './model/layer-tree.ts';

/** A scene that has a short link: a style of an effect, or a preset. */
export interface CatalogEntry {
  readonly name: string;
  readonly label: string;
  /** The URL fragment, without `#`. It is also the entry's unique identifier. */
  readonly fragment: string;
  readonly scene: FullScene;
}

export interface CatalogSection {
  readonly name: string;
  readonly label: string;
  readonly description: string;
  readonly styles: readonly CatalogEntry[];
  readonly presets: readonly CatalogEntry[];
}

/** The effects that draw an image with default parameters, in display order. */
export const effectFunctions: Record<string, (options?: Record<string, unknown>) => Layer> = {
  plasma,
  fire,
  metaballs,
  blobs,
};

export const DEFAULT_SCENE = normalizeScene(plasma());

function createEntry(name: string, fragment: string, scene: Scene): CatalogEntry {
  return { name, label: toSentenceCase(name), fragment, scene: normalizeScene(scene) };
}

function createPresetEntry([name, scene]: [string, Scene]): CatalogEntry {
  return createEntry(name, `preset=${name}`, scene);
}

function createEffectSection(effect: string): CatalogSection {
  const { label, description, styleParam = '' } = effectHelp.get(effect) as EffectHelp;
  const metadata = getParamSchemas(effect)[styleParam]?.metadata;
  const styles = (metadata?.kind === 'choice' ? metadata.names : []).map((style) =>
    createEntry(style, `effect=${effect}&style=${style}`, effectFunctions[effect]({ [styleParam]: style })),
  );
  const effectPresets = Object.entries(presets).filter(([, layer]) => layer.effect === effect);
  return { name: effect, label, description, styles, presets: effectPresets.map(createPresetEntry) };
}

export const CATALOG_SECTIONS: readonly CatalogSection[] = [
  ...Object.keys(effectFunctions).map(createEffectSection),
  {
    name: 'scenes',
    label: 'Scenes',
    description: 'Several layers, with masks and filters.',
    styles: [],
    presets: Object.entries(scenePresets).map(createPresetEntry),
  },
];

export const CATALOG_ENTRIES = CATALOG_SECTIONS.flatMap((section) => [...section.styles, ...section.presets]);
export const PRESET_ENTRIES = CATALOG_SECTIONS.flatMap((section) => section.presets);

const entriesByScene = new WeakMap<FullScene, CatalogEntry | undefined>();

/** The entry that equals `scene`. If a preset equals a style, the one that was opened wins. */
export function findCatalogEntry(scene: FullScene): CatalogEntry | undefined {
  if (!entriesByScene.has(scene)) {
    const matches = CATALOG_ENTRIES.filter((entry) => isDeepEqual(entry.scene, scene));
    entriesByScene.set(scene, matches.find((entry) => entry.scene.layers[0] === scene.layers[0]) ?? matches[0]);
  }
  return entriesByScene.get(scene);
}

/** The section of the scene's entry, or else of its bottom layer's effect. */
export function findCatalogSection(scene: FullScene): CatalogSection | undefined {
  const entry = findCatalogEntry(scene);
  return CATALOG_SECTIONS.find((section) =>
    entry ? [...section.styles, ...section.presets].includes(entry) : section.name === scene.layers[0]?.effect,
  );
}
