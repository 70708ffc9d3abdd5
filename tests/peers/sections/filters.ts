import { formatMs, formatNumber, formatSize } from '../../../src/app/benchmark/format.ts';
import { measureBareFillMs } from '../bare-fill.ts';
import { FULL_HD, library, selectCases, selectSizes } from '../config.ts';
import { FILTER_NAMES } from '../scenes.ts';
import { measureRow } from '../table.ts';
import { measureSceneMs } from '../targets.ts';

const FILTERS = {
  ...Object.fromEntries(FILTER_NAMES.map((name) => [`${name}()`, (glowfield) => glowfield[name]()])),
  'blur({ radius: 0.02 })': ({ blur }) => blur({ radius: 0.02 }),
  'blur({ radius: 0.2 })': ({ blur }) => blur({ radius: 0.2 }),
};

/** What each filter adds to a frame. It is negative if the filter lowers the resolution of its input. */
export async function* measureFilters() {
  yield ['over plasma()', 'size', 'frame', 'added time', 'added bare fills'];
  for (const size of selectSizes(FULL_HD)) {
    const inputMs = await measureSceneMs(library.plasma(), size);
    yield ['no filter', formatSize(size), formatMs(inputMs)];
    for (const [name, createFilter] of selectCases(FILTERS)) {
      yield measureRow([name, formatSize(size)], async () => {
        const frameMs = await measureSceneMs([library.plasma(), createFilter(library)], size);
        const addedMs = frameMs - inputMs;
        return [formatMs(frameMs), formatMs(addedMs), formatNumber(addedMs / (await measureBareFillMs(size)))];
      });
    }
  }
}
