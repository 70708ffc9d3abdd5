import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PALETTE_NAMES } from '../../src/color/palettes.ts';
import { presets, scenePresets } from '../../src/index.ts';
import { effectHelp } from '../../src/manifest/help.ts';
import { builtInSchemas } from '../../src/manifest/schemas.ts';
import { mountOptionsHelp } from '../../src/player/help.ts';
import { mountOptions } from '../../src/player/options.ts';
import { layerParams } from '../../src/scene/layer.ts';
import { layerHelp } from '../../src/scene/layer-help.ts';

const INTRODUCTION = `# Parameters

This page is generated from the parameter schemas. A number or a colour in a layer may also be a
[track](animation.md#tracks). Some defaults depend on another parameter; those here are for a call with no arguments.
`;

/** Parameters whose schema describes them at too great a length for a table cell. */
const ACCEPTED_VALUES = {
  sources: 'see [Metaballs](metaballs.md) and [Blobs](blobs.md)',
  fuel: 'see [Fire](fire.md)',
  points: 'see [Plasma](plasma.md)',
  mask: 'see [Compositing](compositing.md#masks)',
  layers: 'see [Compositing](compositing.md#groups)',
  source: 'see [Compositing](compositing.md#images)',
  poster: 'text',
};

function describeAcceptedValues({ metadata, expected }, name) {
  return metadata?.kind === 'palette' ? '[a palette](effects.md#palettes)' : (ACCEPTED_VALUES[name] ?? expected);
}

function describeParam({ description, appliesWhen = {} }) {
  const conditions = Object.values(appliesWhen).map((values) => values.map((value) => `\`${value}\``).join(', '));
  return conditions.length > 0 ? `Only for ${conditions.join(' and ')}. ${description}` : description;
}

function getDefaults(params) {
  const defaults = {};
  for (const [name, param] of Object.entries(params)) {
    try {
      defaults[name] = param.validate(undefined, name, undefined, defaults);
    } catch {
      // A required parameter has no default.
    }
  }
  return defaults;
}

function formatSection(title, params, help) {
  const defaults = getDefaults(params);
  const rows = Object.keys(help).map((name) => {
    const defaultValue = JSON.stringify(defaults[name])?.replaceAll(',', ', ');
    const cells = [defaultValue && `\`${defaultValue}\``, describeAcceptedValues(params[name], name)];
    return `| \`${name}\` | ${cells.join(' | ')} | ${describeParam(help[name])} |\n`;
  });
  return `## ${title}\n\n| name | default | accepted values | meaning |\n| --- | --- | --- | --- |\n${rows.join('')}`;
}

test('docs/parameters.md matches the schemas and their help texts', async () => {
  const page = [
    INTRODUCTION,
    formatSection('Every layer', layerParams, layerHelp),
    ...builtInSchemas.map(({ name, params }) => formatSection(name, params, effectHelp.get(name).params)),
    formatSection('mount', mountOptions, mountOptionsHelp),
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../../docs/parameters.md');
});

test('the manual names every preset and palette', () => {
  const page = ['docs/effects.md', 'docs/gallery.md'].map((path) => readFileSync(path, 'utf8')).join();
  expect(
    [...Object.keys({ ...presets, ...scenePresets }), ...PALETTE_NAMES].filter((name) => !page.includes(`\`${name}\``)),
  ).toEqual([]);
});
