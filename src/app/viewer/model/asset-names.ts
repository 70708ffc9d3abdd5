// Outlines and images are anonymous data in a scene. Their names are kept in the settings, by content hash.
import type { Outline } from '../../../index.ts';
import type { ImageSource } from '../../../schema/image.ts';
import { hashUint32 } from '../../../util/hash.ts';
import { type AppState, store, updateSettings } from './store.ts';

const MAX_NAME_COUNT = 200;
const MAX_HASHED_VALUE_COUNT = 4096;

type Asset = Outline | ImageSource;

const keysByAsset = new WeakMap<Asset, string>();

function getAssetKey(asset: Asset): string {
  const cachedKey = keysByAsset.get(asset);
  if (cachedKey) return cachedKey;
  const values = 'rings' in asset ? asset.rings.flat() : asset.data;
  // An odd stride samples all four channels of an image.
  const stride = Math.floor(values.length / MAX_HASHED_VALUE_COUNT) | 1;
  let hash = 0;
  for (let index = 0; index < values.length; index += stride) hash = hashUint32(hash + Math.round(100 * values[index]));
  const key = `${values.length}:${hash}`;
  keysByAsset.set(asset, key);
  return key;
}

export function findAssetName({ settings }: AppState, asset: unknown): string | undefined {
  return settings.assetNames[getAssetKey(asset as Asset)];
}

export function setAssetName(asset: Asset, name: string): void {
  const entries = [...Object.entries(store.getState().settings.assetNames), [getAssetKey(asset), name]];
  updateSettings({ assetNames: Object.fromEntries(entries.slice(-MAX_NAME_COUNT)) });
}
