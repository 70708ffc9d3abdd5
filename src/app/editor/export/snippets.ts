// Generates code that embeds a scene, with only the parameters that differ from their defaults.
import { replaceTypedArrays } from '../../../files/json.ts';
import type { FullScene } from '../../../files/scene.ts';
import { getAttributeName } from '../../../player/attributes.ts';
import type { ObjectSchema } from '../../../schema/validation.ts';
import { findAssetName } from '../../viewer/model/asset-names.ts';
import {
  type EditableLayer,
  getParamSchemas,
  hasDefaultValue,
  hasImageLayer,
  listLayers,
} from '../../viewer/model/layer-tree.ts';
import type { DataObject } from '../../viewer/model/paths.ts';
import { SHAPE_LIST_NAMES } from '../../viewer/model/shapes.ts';
import { store } from '../../viewer/model/store.ts';
import { describeShape } from '../labels.ts';

const MAX_LINE_LENGTH = 72;

const INSTALL_COMMENT = '// Install: npm install git+<repository URL> (npm 12: add --allow-git=root)';

const STANDALONE_COMMENT = [
  '<!-- Install: run `npm run setup && npm pack` in a clone of Glowfield,',
  '     then copy dist/standalone beside this page as glowfield/. -->',
].join('\n');

function omitDefaults(values: DataObject, schemas: ObjectSchema): DataObject {
  const isExplicit = (name: string): boolean =>
    name === 'shape' || (name in schemas && !hasDefaultValue(schemas, values, name));
  return Object.fromEntries(Object.entries(values).filter(([name]) => isExplicit(name)));
}

function toMinimalLayer(layer: EditableLayer): EditableLayer {
  const options = omitDefaults(layer, getParamSchemas(layer.effect));
  for (const name of SHAPE_LIST_NAMES) {
    const shapes = options[name];
    if (Array.isArray(shapes)) {
      options[name] = shapes.map((shape) => omitDefaults(shape, describeShape(layer.effect, name, shape).schemas));
    }
  }
  return { effect: layer.effect, ...options, ...(layer.layers && { layers: layer.layers.map(toMinimalLayer) }) };
}

function getMinimalLayers(scene: FullScene): EditableLayer[] {
  return (scene.layers as readonly EditableLayer[]).map(toMinimalLayer);
}

function formatItems([open, close]: string, items: readonly string[], indent: string): string {
  const line = items.join(', ');
  const padding = open === '{' && line ? ' ' : '';
  if (line.length + indent.length < MAX_LINE_LENGTH && !line.includes('\n'))
    return `${open}${padding}${line}${padding}${close}`;
  return `${open}\n${items.map((item) => `${indent}  ${item},\n`).join('')}${indent}${close}`;
}

/** A JavaScript expression for `input`, in which layers are calls. It is safe inside a `<script>` element. */
function formatExpression(input: unknown, indent = ''): string {
  const value = replaceTypedArrays('', input);
  if (typeof value === 'string')
    return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'").replaceAll('<', '\\u003c')}'`;
  if (typeof value !== 'object' || value === null) return String(value);
  const innerIndent = `${indent}  `;
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item === 'number')) return `[${value.join(', ')}]`;
    return formatItems(
      '[]',
      value.map((item) => formatExpression(item, innerIndent)),
      indent,
    );
  }
  const { effect, ...properties } = value as DataObject;
  const items = Object.entries(properties).map(([name, child]) =>
    effect === 'image' && name === 'source'
      ? `source: await loadImage(${formatExpression(findAssetName(store.getState(), child) ?? 'image.png')})`
      : `${name}: ${formatExpression(child, innerIndent)}`,
  );
  if (!effect) return formatItems('{}', items, indent);
  return `${effect}(${items.length > 0 ? formatItems('{}', items, indent) : ''})`;
}

function formatScene(scene: FullScene): string {
  const layers = getMinimalLayers(scene);
  if (scene.duration) return formatExpression({ duration: scene.duration, layers });
  return formatExpression(layers.length === 1 ? layers[0] : layers);
}

function formatImport(scene: FullScene, specifier: string, ...extraNames: string[]): string {
  const names = [...listLayers(scene).map(({ layer }) => layer.effect), ...extraNames];
  if (hasImageLayer(scene)) names.push('loadImage');
  return `import { ${[...new Set(names)].sort().join(', ')} } from '${specifier}';`;
}

function formatAttribute(name: string, value: unknown): string {
  const text = typeof value === 'object' ? JSON.stringify(value, replaceTypedArrays) : String(value);
  const quote = typeof value === 'object' ? "'" : '"';
  const escapedText = text.replace(new RegExp(`[&<${quote}]`, 'g'), (character) => `&#${character.charCodeAt(0)};`);
  return `${getAttributeName(name)}=${quote}${escapedText}${quote}`;
}

/** For a plain HTML page, with no bundler and no import map. */
function createHtmlSnippet(scene: FullScene): string {
  if (hasImageLayer(scene)) {
    const script = `${formatImport(scene, './glowfield/glowfield.js', 'mount')}\n\nmount('#glowfield', ${formatScene(scene)});`;
    return `${STANDALONE_COMMENT}\n<div id="glowfield" style="height: 100vh"></div>\n\n<script type="module">\n${script}\n</script>\n`;
  }
  const layers = getMinimalLayers(scene);
  const isSingleLayer = layers.length === 1 && !scene.duration && !layers[0].layers;
  const attributes = Object.entries(isSingleLayer ? layers[0] : { scene: { ...scene, layers } });
  return [
    STANDALONE_COMMENT,
    '<script type="module" src="./glowfield/element.js"></script>\n',
    `<glow-field ${attributes.map(([name, value]) => formatAttribute(name, value)).join(' ')} style="height: 100vh"></glow-field>\n`,
  ].join('\n');
}

function createJavaScriptSnippet(scene: FullScene): string {
  return `${INSTALL_COMMENT}\n${formatImport(scene, 'glowfield', 'mount')}\n\nmount(document.body, ${formatScene(scene)});\n`;
}

function createReactSnippet(scene: FullScene): string {
  return [
    INSTALL_COMMENT,
    formatImport(scene, 'glowfield'),
    "import { Glowfield } from 'glowfield/react';\n",
    `const scene = ${formatScene(scene)};\n`,
    'export default function Hero({ children }) {',
    "  return <Glowfield scene={scene} style={{ height: '100vh' }}>{children}</Glowfield>;\n}\n",
  ].join('\n');
}

export const SNIPPET_GENERATORS: Record<string, (scene: FullScene) => string> = {
  JavaScript: createJavaScriptSnippet,
  HTML: createHtmlSnippet,
  React: createReactSnippet,
};
