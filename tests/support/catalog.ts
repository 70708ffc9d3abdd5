import { blobs, fire, metaballs, plasma, presets, scenePresets } from '../../src/index.ts';
import { effectHelp } from '../../src/manifest/help.ts';
import { findEffectSchema } from '../../src/scene/layer.ts';

export const effectFunctions = { plasma, fire, metaballs, blobs };

function listStyles(effect, createLayer) {
  const { styleParam } = effectHelp.get(effect);
  const { names } = findEffectSchema(createLayer()).params[styleParam].metadata;
  return names.map((name) => ({ name, layer: createLayer({ [styleParam]: name }), isPreset: false }));
}

/** Every style and every single-layer preset, by effect. */
export const CHOICES = Object.entries(effectFunctions).flatMap(([effect, createLayer]) => [
  ...listStyles(effect, createLayer),
  ...Object.entries(presets)
    .filter(([, layer]) => layer.effect === effect)
    .map(([name, layer]) => ({ name, layer, isPreset: true })),
]);

/** Every style, preset and scene preset as `[name, scene]`. The names are unique and valid as file names. */
export const NAMED_SCENES = [
  ...CHOICES.map(({ name, layer, isPreset }) => [`${layer.effect}-${isPreset ? 'preset-' : ''}${name}`, layer]),
  ...Object.entries(scenePresets).map(([name, scene]) => [`scene-${name}`, scene]),
];
