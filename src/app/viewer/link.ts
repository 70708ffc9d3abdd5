// Conversion between scenes and URL fragments.
import { strFromU8, strToU8 } from 'fflate';
import { type FullScene, MAX_SCENE_TEXT_LENGTH, parseScene, stringifyScene } from '../../files/scene.ts';
import { enumSchema } from '../../schema/primitives.ts';

import { CATALOG_SECTIONS, effectFunctions, PRESET_ENTRIES } from './catalog.ts';

/** Chrome opens no longer URL. */
const MAX_FRAGMENT_LENGTH = 2_000_000;

/** A fragment that holds the whole scene: its JSON, deflated, in unpadded base64url. */
export async function encodeSceneFragment(scene: FullScene): Promise<string> {
  const compressedStream = new Blob([stringifyScene(scene)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(compressedStream).arrayBuffer());
  const base64 = btoa(strFromU8(bytes, true));
  if (base64.length > MAX_FRAGMENT_LENGTH)
    throw new RangeError('The scene is too large for a link. Save it as a file.');
  return `scene=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

async function inflateSceneText(base64Url: string): Promise<string> {
  let byteCount = 0;
  const sizeLimiter = new TransformStream({
    transform(chunk: Uint8Array, controller) {
      byteCount += chunk.length;
      if (byteCount > MAX_SCENE_TEXT_LENGTH) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  try {
    const binaryText = atob(base64Url.replaceAll('-', '+').replaceAll('_', '/'));
    const compressedStream = new Blob([strToU8(binaryText, true) as Uint8Array<ArrayBuffer>]).stream();
    const textStream = compressedStream.pipeThrough(new DecompressionStream('deflate')).pipeThrough(sizeLimiter);
    return await new Response(textStream).text();
  } catch (cause) {
    const reason = byteCount > MAX_SCENE_TEXT_LENGTH ? 'too large' : 'damaged or truncated';
    throw new Error(`The link's scene is ${reason}`, { cause });
  }
}

/** The item whose name equals `name` in any letter case. Otherwise it throws an error that lists the valid names. */
function findByName<Item extends { readonly name: string }>(items: readonly Item[], paramName: string, name: string) {
  const item = items.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
  if (!item) enumSchema(items.map((candidate) => candidate.name)).validate(name, `The link's ${paramName}`);
  return item as Item;
}

/** The scene that a fragment names or holds, if any. */
export async function decodeFragment(params: URLSearchParams): Promise<FullScene | undefined> {
  const [encodedScene, preset, effect, style] = ['scene', 'preset', 'effect', 'style'].map((name) => params.get(name));
  if (encodedScene !== null) return parseScene(await inflateSceneText(encodedScene));
  if (preset !== null) return findByName(PRESET_ENTRIES, 'preset', preset).scene;
  if (effect === null) return undefined;
  const effectSections = CATALOG_SECTIONS.filter(({ name }) => name in effectFunctions);
  const { styles } = findByName(effectSections, 'effect', effect);
  return (style === null ? styles[0] : findByName(styles, 'style', style)).scene;
}
