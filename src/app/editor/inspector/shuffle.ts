import { PALETTE_NAMES } from '../../../color/palettes.ts';
import { lerp } from '../../../util/scalar.ts';
import { commitScene } from '../../viewer/model/history.ts';
import { type EditableLayer, getSelectedLayer } from '../../viewer/model/layer-tree.ts';
import { listTrackPaths, roundTo } from '../../viewer/model/params.ts';
import { type DataObject, setValue } from '../../viewer/model/paths.ts';
import { store } from '../../viewer/model/store.ts';

/** By effect, the parameters that Shuffle varies, each within a range in which any value looks good. */
export const SHUFFLE_RANGES: Record<string, Record<string, readonly [min: number, max: number]>> = {
  plasma: { scale: [0.7, 1.4], warp: [0.6, 1.5], bands: [0.7, 2], folds: [0.4, 1.5] },
  fire: { wind: [-0.4, 0.4], turbulence: [0.5, 1.5], intensity: [0.6, 1] },
  metaballs: { size: [0.85, 1.15] },
  blobs: { size: [0.9, 1.05], yaw: [-40, 40] },
};

/** Heat ramps run from cold to hot, and cyclic palettes end where they begin. */
const HEAT_PALETTE_NAMES = PALETTE_NAMES.slice(0, PALETTE_NAMES.indexOf('electric') + 1);
const CYCLIC_PALETTE_NAMES = PALETTE_NAMES.slice(PALETTE_NAMES.indexOf('dusk')).filter((name) => name !== 'midnight');

export function createRandomSeed(): number {
  return Math.floor(1e6 * Math.random());
}

function pickRandomPalette({ effect, style }: EditableLayer): string {
  const names = effect === 'fire' || style === 'filaments' ? HEAT_PALETTE_NAMES : CYCLIC_PALETTE_NAMES;
  return names[Math.floor(names.length * Math.random())];
}

/** Randomizes the selected layer. Its style, its shapes and every parameter that has keyframes are unchanged. */
export function shuffleLayer(): void {
  const state = store.getState();
  const layer = getSelectedLayer(state);
  if (!layer) return;
  const values: DataObject = { seed: createRandomSeed(), palette: pickRandomPalette(layer), color: undefined };
  for (const [name, [min, max]] of Object.entries(SHUFFLE_RANGES[layer.effect] ?? {})) {
    values[name] = roundTo(lerp(min, max, Math.random()), 2);
  }
  const changes = Object.entries(values).filter(
    ([name]) => name in layer && listTrackPaths(layer[name], []).length === 0,
  );
  commitScene(setValue(state.scene, state.layerPath, { ...layer, ...Object.fromEntries(changes) }));
}
