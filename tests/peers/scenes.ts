import { CHOICES } from '../support/catalog.ts';
import { library } from './config.ts';

// Scenes by name. Each is a function of a library, so that another checkout can create the same scene.

const createCases = (names, toEntry) => Object.fromEntries(names.map(toEntry));

export const DEFAULT_SCENES = createCases(['plasma', 'fire', 'metaballs', 'blobs'], (effect) => [
  `${effect}()`,
  (glowfield) => glowfield[effect](),
]);

export const FILTER_NAMES = ['bloom', 'blur', 'grain', 'pixelate', 'dither', 'halftone', 'ascii'];

export const FILTER_SCENES = createCases(FILTER_NAMES, (filter) => [
  `plasma + ${filter}`,
  (glowfield) => [glowfield.plasma(), glowfield[filter]()],
]);

export const STYLE_SCENES = createCases(
  CHOICES.filter(({ isPreset, layer }) => !isPreset && layer),
  ({ name, layer }) => [
    `${layer.effect} ${name}`,
    (glowfield) => {
      const styleParam = ['style', 'look', 'motion'].find((param) => layer[param] === name);
      return glowfield[layer.effect](styleParam && { [styleParam]: name });
    },
  ],
);

export const PRESET_SCENES = createCases(Object.keys(library.presets), (name) => [
  `preset ${name}`,
  ({ presets }) => presets[name],
]);

const LAYERED_PRESET_SCENES = createCases(Object.keys(library.scenePresets ?? {}), (name) => [
  `scene ${name}`,
  ({ scenePresets }) => scenePresets[name],
]);

export const CATALOG_SCENES = { ...STYLE_SCENES, ...FILTER_SCENES, ...PRESET_SCENES, ...LAYERED_PRESET_SCENES };

export function createFlatBalls(count) {
  return ({ metaballs }) => metaballs({ count, look: 'flat' });
}

/** A caller's own simulation, which passes new positions in typed arrays on every frame. */
export function createTypedArrayBalls(count) {
  return ({ metaballs }) => {
    const [x, y] = [0.7548777, 0.5698403].map((step) =>
      Float32Array.from({ length: count }, (_, index) => (index * step + 0.01 * Math.sin(index * index) + 1) % 1),
    );
    return () => {
      for (let index = 0; index < count; index++) x[index] += index % 2 ? 1e-6 : -1e-6;
      return metaballs({ look: 'flat', sources: { x, y, radius: 0.19 / Math.sqrt(count) } });
    };
  };
}

export const BALL_COUNT_SCENES = {
  ...createCases([20, 200, 2000, 10_000, 100_000], (count) => [`${count} balls`, createFlatBalls(count)]),
  ...createCases([10_000, 100_000], (count) => [`${count} balls in typed arrays`, createTypedArrayBalls(count)]),
};

export function createWordWithDrops(look) {
  return async ({ metaballs, textShape }) =>
    metaballs({ look, count: 6, size: 0.5, sources: [{ shape: await textShape('Glow'), size: 1.1 }] });
}

/** A photograph-sized image with detail at every scale. */
function createTestImage() {
  const [width, height] = [2400, 1600];
  const data = new Uint8ClampedArray(4 * width * height).map((_, index) => {
    const [x, y] = [(index >> 2) % width, Math.floor(index / 4 / width)];
    return index % 4 === 3 ? 255 : ((x * (1 + (index % 4))) ^ y) & 255;
  });
  return { width, height, data };
}

/** Nothing was tuned on this seed, this text or this path. */
const seed = 2027;
const UNTUNED_TEXT = 'Quartz & Jive';
const UNTUNED_PATH = 'M0 0H30V8H19V30H11V8H0ZM34 30A15 15 0 1 1 64 30H56A7 7 0 1 0 42 30Z';

const createUntunedText = async ({ textShape }) => ({ shape: await textShape(UNTUNED_TEXT), size: 0.95 });

export const FEATURE_SCENES = {
  ...createCases(FILTER_NAMES, (filter) => [
    `plasma + ${filter}`,
    (glowfield) => [glowfield.plasma({ seed }), glowfield[filter]()],
  ]),
  'plasma mesh': ({ plasma }) => plasma({ style: 'mesh', seed }),
  'plasma filaments': ({ plasma }) => plasma({ style: 'filaments', seed }),
  'feathered box mask': ({ plasma }) =>
    plasma({ seed, mask: { shape: 'box', width: 0.9, height: 0.7 }, maskFeather: 0.2 }),
  'text mask': async (glowfield) => glowfield.plasma({ seed, mask: await createUntunedText(glowfield) }),
  image: ({ image }) => image({ source: createTestImage() }),
  'glass over an image': ({ image, metaballs }) => [
    image({ source: createTestImage() }),
    metaballs({ look: 'glass', seed }),
  ],
  'chrome balls': ({ metaballs }) => metaballs({ look: 'chrome', seed }),
  'chrome text': async (glowfield) =>
    glowfield.metaballs({ look: 'chrome', seed, count: 9, size: 0.5, sources: [await createUntunedText(glowfield)] }),
  'group with bloom': ({ bloom, group, metaballs, plasma }) => [
    plasma({ seed }),
    group({ layers: [metaballs({ background: 'transparent', seed }), bloom()], opacity: 0.8 }),
  ],
  'fire with smoke': ({ fire }) => fire({ smoke: 1, seed }),
  'burning logo': ({ fire, pathShape }) => fire({ fuel: pathShape(UNTUNED_PATH), background: 'transparent', seed }),
};
