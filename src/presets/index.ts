import { blobsPresets } from './blobs.ts';
import { firePresets } from './fire.ts';
import { metaballsPresets } from './metaballs.ts';
import { plasmaPresets } from './plasma.ts';

/** Finished layers, by name. Change one by spreading it: `fire({ ...presets.campfire, wind: 0.3 })`. */
export const presets = Object.freeze({ ...plasmaPresets, ...firePresets, ...metaballsPresets, ...blobsPresets });
