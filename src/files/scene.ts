import { version1Migrations } from '../manifest/migrations.ts';
import { registerBuiltInSchemas } from '../manifest/schemas.ts';
import type { Layer } from '../scene/layer.ts';
import { MAX_TOTAL_LAYER_COUNT, type Scene, validateScene } from '../scene/validate.ts';
import { type ImageSource, MAX_IMAGE_SIZE } from '../schema/image.ts';
import { arraySchema } from '../schema/primitives.ts';
import { isRecord, throwValidationError } from '../schema/validation.ts';
import { decodeImage, encodedImageSchema, encodeImage } from './image-codec.ts';
import { formatJson, parseJson } from './json.ts';

const FORMAT = 'glowfield';
const VERSION = 2;

/** Enough for 100,000 sources written out in full, or for several 12-megapixel photos. */
export const MAX_SCENE_TEXT_LENGTH = 2 ** 27;

const MAX_TOTAL_PIXEL_COUNT = 2 * MAX_IMAGE_SIZE ** 2;

/** A normalized scene: every parameter of every layer is present. */
export interface FullScene {
  readonly layers: readonly Layer[];
  readonly duration?: number;
}

/** Validates `scene` against all built-in effects. Values that only a page can resolve stay as written. */
export function normalizeScene(scene: Scene): FullScene {
  registerBuiltInSchemas();
  return validateScene(scene, (value) => value);
}

function validateTextLength(text: string): string {
  if (text.length <= MAX_SCENE_TEXT_LENGTH) return text;
  throw new RangeError(`The scene has ${text.length} characters; a scene file may have ${MAX_SCENE_TEXT_LENGTH}`);
}

function assertTotalPixelCount(images: readonly { width: number; height: number }[]): void {
  const pixelCount = images.reduce((sum, { width, height }) => sum + width * height, 0);
  if (pixelCount > MAX_TOTAL_PIXEL_COUNT) {
    throwValidationError('scene.images', `at most ${MAX_TOTAL_PIXEL_COUNT} pixels in all`, pixelCount);
  }
}

/** Copies `layers`, and those in groups, with `mapValue` applied to the value of each parameter. */
function mapLayerValues(layers: unknown, mapValue: (value: unknown) => unknown, depth = 0): unknown {
  // Validation rejects a tree that is too deep; the bound only keeps the recursion within the stack.
  if (!Array.isArray(layers) || depth > MAX_TOTAL_LAYER_COUNT) return layers;
  const mapEntry = ([name, value]: [string, unknown]): [string, unknown] => [
    name,
    name === 'layers' ? mapLayerValues(value, mapValue, depth + 1) : mapValue(value),
  ];
  return layers.map((layer) => (isRecord(layer) ? Object.fromEntries(Object.entries(layer).map(mapEntry)) : layer));
}

/** Serializes a scene as versioned JSON. Defaults are written out, so a later change of default does not affect it. */
export function stringifyScene(scene: Scene): string {
  const { layers, ...rest } = normalizeScene(scene);
  const images: ImageSource[] = [];
  const referencingLayers = mapLayerValues(layers, (value) => {
    if (!isRecord(value) || !(value.data instanceof Uint8ClampedArray)) return value;
    const image = value as unknown as ImageSource;
    if (!images.includes(image)) images.push(image);
    return { image: images.indexOf(image) };
  });
  assertTotalPixelCount(images);
  const file = { format: FORMAT, version: VERSION, ...rest, layers: referencingLayers };
  return validateTextLength(`${formatJson(images.length > 0 ? { ...file, images: images.map(encodeImage) } : file)}\n`);
}

function resolveImageReferences(layers: unknown, input: unknown): unknown {
  const encoded = arraySchema(encodedImageSchema, 0, 4 * MAX_TOTAL_LAYER_COUNT).validate(input, 'scene.images');
  assertTotalPixelCount(encoded);
  const images = encoded.map((image, index) => decodeImage(image, `scene.images[${index}]`));
  return mapLayerValues(layers, (value) => {
    if (!isRecord(value) || !('image' in value)) return value;
    const image = Number.isInteger(value.image) ? images[value.image as number] : undefined;
    return image ?? throwValidationError('An image reference', `an index below ${images.length}`, value.image);
  });
}

function migrateVersion1Layers(layers: unknown): unknown {
  if (!Array.isArray(layers)) return layers;
  return layers.map((layer) => version1Migrations.get(layer?.effect)?.(layer) ?? layer);
}

/** Parses the output of `stringifyScene`, or a scene written as plain JSON. It executes and fetches nothing. */
export function parseScene(text: string): FullScene {
  if (typeof text !== 'string') throwValidationError('The scene', 'JSON text', text);
  const data = parseJson(validateTextLength(text));
  if (!isRecord(data) || !('version' in data || 'format' in data)) return normalizeScene(data as Scene);
  const { format = FORMAT, version, images = [], ...scene } = data;
  if (format !== FORMAT) throwValidationError('scene.format', `"${FORMAT}"`, format);
  if (typeof version === 'number' && version > VERSION) {
    throw new RangeError(
      `scene.version is ${version}, from a newer Glowfield; this one reads up to version ${VERSION}`,
    );
  }
  if (version !== 1 && version !== VERSION) throwValidationError('scene.version', `1 or ${VERSION}`, version);
  if (!('layers' in scene)) throw new TypeError('The file has no "layers", so it is not a Glowfield scene');
  const layers = version === 1 ? migrateVersion1Layers(scene.layers) : resolveImageReferences(scene.layers, images);
  return normalizeScene({ ...scene, layers } as Scene);
}
